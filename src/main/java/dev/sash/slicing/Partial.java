package dev.sash.slicing;

/** The events of one key and slice that one subtask has combined. */
final class Partial<K, ACC> {
    final long sliceEnd;
    final K key;
    ACC accumulator;
    int count;

    Partial(long sliceEnd, K key, ACC accumulator, int count) {
        this.sliceEnd = sliceEnd;
        this.key = key;
        this.accumulator = accumulator;
        this.count = count;
    }

    /** Takes the accumulator after one more event. */
    @SuppressWarnings("ReferenceEquality")
    void add(ACC next) {
        // Most functions return their argument, and storing a reference costs a write barrier.
        if (next != accumulator) {
            accumulator = next;
        }
        count++;
    }
}
