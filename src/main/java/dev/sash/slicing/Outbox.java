package dev.sash.slicing;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Packs partials into parcels by shard. A parcel's timestamp is no later than the last instant of any slice in it. */
final class Outbox<T, K, ACC> {
    /** Keeps a parcel well below the size of a sort buffer. */
    private static final int MOST_PARTIALS = 512;

    private final Sharding sharding;
    private final int[] shardKeys;
    private final Output<StreamRecord<Parcel<T, K, ACC>>> output;
    private final List<List<Partial<K, ACC>>> waiting = new ArrayList<>();

    Outbox(Sharding sharding, Output<StreamRecord<Parcel<T, K, ACC>>> output) {
        this.sharding = sharding;
        this.shardKeys = sharding.flinkKeys();
        this.output = output;
        while (waiting.size() < shardKeys.length) {
            waiting.add(new ArrayList<>());
        }
    }

    /** Until the next {@link #sendAll}, partials must come in the order of their slices. */
    void add(Partial<K, ACC> partial) {
        int shard = sharding.shardOf(partial.key);
        List<Partial<K, ACC>> partials = waiting.get(shard);
        partials.add(partial);
        if (partials.size() == MOST_PARTIALS) {
            send(shard);
        }
    }

    void sendAll() {
        for (int shard = 0; shard < shardKeys.length; shard++) {
            if (!waiting.get(shard).isEmpty()) {
                send(shard);
            }
        }
    }

    void sendAlone(K key, T event, long time) {
        output.collect(new StreamRecord<>(new Parcel<>(shardKeys[sharding.shardOf(key)], List.of(), event), time));
    }

    private void send(int shard) {
        List<Partial<K, ACC>> partials = waiting.get(shard);
        output.collect(
                new StreamRecord<>(new Parcel<>(shardKeys[shard], partials, null), partials.get(0).sliceEnd - 1));
        // The parcel is serialized by now: a shuffle always follows.
        partials.clear();
    }
}
