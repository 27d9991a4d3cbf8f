package dev.sash.runtime.batch;

import dev.sash.internal.Chaining;
import dev.sash.runtime.Sharding;
import dev.sash.runtime.combine.Outbox;
import dev.sash.runtime.combine.Pieces;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * For BATCH mode, where Flink's sort of each single record would take most of the time. This sends items in parcels
 * that are sorted within and hold one shard's keys, Flink sorts the parcels, and a {@link TimeOrderReceiver} merges
 * them.
 */
@Internal
public abstract class TimeOrderSender<T> extends AbstractStreamOperator<Tuple2<Integer, byte[]>>
        implements OneInputStreamOperator<T, Tuple2<Integer, byte[]>> {
    private static final long serialVersionUID = 1L;

    /** The receiver holds one shard's keys at a time, so more shards take less memory. */
    private static final Sharding SHARDING = new Sharding(Sharding.MOST, false);

    private static final int HELD_BYTES = 4 << 20;

    /** An item's time, and its number among those that are held. */
    private record Item(long time, int number) {}

    private transient int[] shardKeys;

    private transient DataOutputSerializer held;
    private transient DataOutputSerializer parcel;

    // By the number of an item. The items of a shard are linked from the last to the first, which links to -1.
    private transient long[] times;
    private transient int[] starts;
    private transient int[] previous;

    private transient int[] lastOfShard;
    private transient int count;

    /** Chains this operator to the input, and shuffles its parcels. */
    public final KeyedStream<Tuple2<Integer, byte[]>, Integer> shuffle(DataStream<T> input) {
        TypeInformation<Tuple2<Integer, byte[]>> type = Types.TUPLE(Types.INT, Types.PRIMITIVE_ARRAY(Types.BYTE));
        return Chaining.chain(input, "Pack", type, this).keyBy(sent -> sent.f0, Types.INT);
    }

    @Override
    public void open() throws Exception {
        shardKeys = SHARDING.numbers();
        lastOfShard = new int[shardKeys.length];
        Arrays.fill(lastOfShard, -1);
        times = new long[64];
        starts = new int[times.length];
        previous = new int[times.length];
        held = new DataOutputSerializer(Outbox.FULL_BYTES);
        parcel = new DataOutputSerializer(Outbox.FULL_BYTES);
    }

    /** Starts an item, and returns where to write it. */
    protected final DataOutputView next(Object key, long time) throws IOException {
        return nextIn(SHARDING.shardOf(key), time);
    }

    /** Gives each shard an item that holds this number. */
    protected final void sendToEveryShard(long time, long number) throws IOException {
        for (int shard = 0; shard < shardKeys.length; shard++) {
            nextIn(shard, time).writeLong(number);
        }
    }

    private DataOutputView nextIn(int shard, long time) throws IOException {
        if (held.length() >= HELD_BYTES) {
            sendAll();
        }
        if (count + 1 == times.length) {
            times = Arrays.copyOf(times, 2 * count);
            starts = Arrays.copyOf(starts, 2 * count);
            previous = Arrays.copyOf(previous, 2 * count);
        }
        times[count] = time;
        starts[count] = held.length();
        previous[count] = lastOfShard[shard];
        lastOfShard[shard] = count++;
        held.writeLong(time);
        return held;
    }

    @Override
    public void finish() throws Exception {
        sendAll();
    }

    private void sendAll() throws IOException {
        starts[count] = held.length();
        for (int shard = 0; shard < shardKeys.length; shard++) {
            List<Item> items = inTimeOrder(shard);
            for (int at = 0; at < items.size(); ) {
                long first = items.get(at).time;
                parcel.clear();
                while (at < items.size() && parcel.length() < Outbox.FULL_BYTES) {
                    int item = items.get(at++).number;
                    parcel.write(held.getSharedBuffer(), starts[item], starts[item + 1] - starts[item]);
                }
                for (byte[] piece : Pieces.cut(parcel)) {
                    output.collect(new StreamRecord<>(Tuple2.of(shardKeys[shard], piece), first));
                }
            }
        }
        Arrays.fill(lastOfShard, -1);
        count = 0;
        held.clear();
    }

    /** Items of the same time stay in the order in which they came. */
    private List<Item> inTimeOrder(int shard) {
        List<Item> items = new ArrayList<>();
        for (int item = lastOfShard[shard]; item >= 0; item = previous[item]) {
            items.add(new Item(times[item], item));
        }
        Collections.reverse(items);
        items.sort((a, b) -> Long.compare(a.time, b.time));
        return items;
    }
}
