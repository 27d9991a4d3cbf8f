package dev.sash.slicing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * What crosses the network to one shard: partials, or one event that may be late. The partials stay bytes on their
 * way, so that Flink's sorter only copies them.
 */
@SuppressWarnings("ArrayRecordComponent")
record Parcel<T>(
        int shardKey, int size, byte[] partials, @Nullable T event) {
    static <T> Parcel<T> alone(int shardKey, T event) {
        return new Parcel<>(shardKey, 0, new byte[0], event);
    }

    <K, ACC> List<Partial<K, ACC>> unpack(Aggregation<T, K, ACC, ?> aggregation) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(partials);
        List<Partial<K, ACC>> unpacked = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            unpacked.add(Partial.read(aggregation.keys(), aggregation.accumulators(), in));
        }
        return unpacked;
    }
}
