package dev.sash.runtime.combine;

import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The events of one key and slice that one subtask has combined. No field is final: on Arm, Java 17 ends such a
 * constructor with a memory barrier, and each event would then wait for the cache misses of the one before.
 */
@Internal
public class Partial<K, ACC> {
    public long sliceEnd;
    public K key;

    /** Null while the function has kept nothing of the events. Such a partial is never sent. */
    public @Nullable ACC accumulator;

    public int count;
    /** With a zone per key: the buffer that holds it. */
    @Nullable
    SliceBuffer<K, ACC> slice;

    public Partial(long sliceEnd, K key, @Nullable ACC accumulator, int count) {
        this.sliceEnd = sliceEnd;
        this.key = key;
        this.accumulator = accumulator;
        this.count = count;
    }

    /** Takes the accumulator after one more event. */
    @SuppressWarnings("ReferenceEquality")
    void add(@Nullable ACC next) {
        // Most functions return their argument, and storing a reference costs a write barrier.
        if (next != accumulator) {
            accumulator = next;
        }
        count++;
    }
}
