package dev.sash.runtime.combine;

import dev.sash.internal.WindowLife;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.Sharding;
import dev.sash.time.SharedSlices;
import dev.sash.window.Grids;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Packs partials into parcels by shard. A parcel's timestamp is no later than the last instant of any slice in it. */
@Internal
public final class Outbox<T, K, ACC> {
    /** Keeps a parcel well below the size of a sort buffer. */
    public static final int FULL_BYTES = 16 << 10;

    /** So many keys and their parcels, wherever they lie in memory, stay at hand from being fetched to being written. */
    private static final int FETCHED_AT_ONCE = 32;

    /** The slices and the unsent parcels of one zone. Without a zone per key there is only one. */
    public static final class Zone {
        private final SharedSlices slices;
        private final OpenParcel[] byShard;

        private Zone(SharedSlices slices, Sharding sharding) {
            this.slices = slices;
            this.byShard = sharding.flinkKeys(slices.zone()).stream()
                    .map(OpenParcel::new)
                    .toArray(OpenParcel[]::new);
        }

        public SharedSlices slices() {
            return slices;
        }
    }

    private final Grids windows;
    private final Sharding sharding;
    private final boolean inBatchMode;
    private final PartialCodec<K, ACC> codec;
    private final Output<StreamRecord<Parcel<T>>> output;
    private final int fullBytes;
    private final Map<SharedSlices, Zone> zones = new HashMap<>();

    /** The parcels that got a partial since all were last sent. */
    private final List<OpenParcel> inUse = new ArrayList<>();

    private final int[] shards = new int[FETCHED_AT_ONCE];
    private long earliestEnd = Long.MAX_VALUE;
    /** Keeps the compiler from dropping the reads that only fetch. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    Outbox(FastPathPlan<T, K, ACC, ?> plan, boolean inBatchMode, Output<StreamRecord<Parcel<T>>> output) {
        this.windows = plan.windows();
        this.sharding = plan.sharding();
        this.codec = new PartialCodec<>(plan.aggregation());
        this.inBatchMode = inBatchMode;
        this.output = output;
        // All shards' parcels should fit in the processor's cache, but BATCH mode sorts each one. With a zone per key
        // there can be thousands at a time.
        this.fullBytes = FULL_BYTES / (sharding.perZone() ? 8 : inBatchMode ? 1 : 4);
    }

    Zone zone(@Nullable ZoneId id) {
        return zones.computeIfAbsent(windows.slicesIn(id), slices -> new Zone(slices, sharding));
    }

    /** Takes the accumulators that have events out of a slice's table. */
    void add(Zone zone, long sliceEnd, KeyTable<K, ACC> table) throws IOException {
        for (int from = 0; from < table.size(); from += FETCHED_AT_ONCE) {
            int count = Math.min(FETCHED_AT_ONCE, table.size() - from);
            findShards(zone, table.keys(from, count));
            for (int i = 0; i < count; i++) {
                int slot = table.slotAt(from + i);
                ACC accumulator = table.take(slot);
                if (table.count(slot) > 0) {
                    pack(zone.byShard[shards[i]], sliceEnd, table.key(slot), accumulator, table.count(slot));
                }
            }
        }
    }

    /** In short loops, so that the processor fetches all that packing these keys needs from memory together. */
    private void findShards(Zone zone, Object[] keys) {
        int[] found = shards;
        int sum = 0;
        for (int i = 0; i < keys.length; i++) {
            found[i] = keys[i].hashCode();
        }
        for (Object key : keys) {
            // A string's characters lie in an object of their own, which may end in another cache line.
            if (key instanceof String text && !text.isEmpty()) {
                sum += text.charAt(text.length() - 1);
            }
        }
        for (int i = 0; i < keys.length; i++) {
            found[i] = sharding.shardOfHash(found[i]);
            sum += zone.byShard[found[i]].bytes.getSharedBuffer().length;
        }
        fetched = sum;
    }

    void add(Zone zone, long sliceEnd, K key, ACC accumulator, int count) throws IOException {
        pack(zone.byShard[sharding.shardOf(key)], sliceEnd, key, accumulator, count);
    }

    private void pack(OpenParcel parcel, long sliceEnd, K key, @Nullable ACC accumulator, int count)
            throws IOException {
        if (accumulator == null) {
            // As in Flink, a window whose accumulator stays null gives no row.
            return;
        }
        if (!parcel.inUse) {
            parcel.inUse = true;
            inUse.add(parcel);
        }
        codec.write(sliceEnd, key, accumulator, count, parcel);
        parcel.earliestEnd = Math.min(parcel.earliestEnd, sliceEnd);
        earliestEnd = Math.min(earliestEnd, sliceEnd);
        if (parcel.bytes.length() >= fullBytes) {
            send(parcel);
        }
    }

    /** Sends everything, if this watermark reaches a slice in here. */
    void sendBefore(long watermark) throws IOException {
        if (WindowLife.isClosed(earliestEnd, watermark)) {
            for (OpenParcel parcel : inUse) {
                parcel.inUse = false;
                if (parcel.size > 0) {
                    send(parcel);
                }
            }
            inUse.clear();
            earliestEnd = Long.MAX_VALUE;
        }
    }

    void sendAlone(Zone zone, K key, T event, long time) {
        output.collect(new StreamRecord<>(Parcel.alone(zone.byShard[sharding.shardOf(key)].shardKey, event), time));
    }

    private void send(OpenParcel parcel) throws IOException {
        codec.finish(parcel);
        // An unaligned checkpoint could fall between two pieces, but BATCH mode has none.
        if (!inBatchMode || parcel.bytes.length() <= Pieces.MOST_BYTES) {
            emit(Parcel.lending(parcel.shardKey, parcel.size, parcel.bytes), parcel.earliestEnd);
        } else {
            for (byte[] piece : Pieces.cut(parcel.bytes)) {
                emit(Parcel.of(parcel.shardKey, Parcel.PIECE, piece), parcel.earliestEnd);
            }
        }
        // One huge accumulator must not leave its buffer behind in every shard.
        if (parcel.bytes.length() > 2 * fullBytes) {
            parcel.bytes = new DataOutputSerializer(fullBytes);
        }
        parcel.bytes.clear();
        parcel.size = 0;
        parcel.earliestEnd = Long.MAX_VALUE;
    }

    private void emit(Parcel<T> parcel, long earliestEndInIt) {
        output.collect(new StreamRecord<>(parcel, earliestEndInIt - 1));
    }
}
