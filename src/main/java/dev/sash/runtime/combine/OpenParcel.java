package dev.sash.runtime.combine;

import org.apache.flink.core.memory.DataOutputSerializer;

/** A shard's parcel while the {@link Outbox} fills it. */
final class OpenParcel {
    final Object shardKey;
    DataOutputSerializer bytes = new DataOutputSerializer(64);

    /** The number of partials. */
    int size;

    long earliestEnd = Long.MAX_VALUE;
    boolean inUse;

    // Of the last partial. Its count is written when it is known what follows.
    long lastEnd;
    int lastCount;

    OpenParcel(Object shardKey) {
        this.shardKey = shardKey;
    }
}
