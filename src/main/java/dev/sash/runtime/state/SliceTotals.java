package dev.sash.runtime.state;

import dev.sash.runtime.Aggregation;
import dev.sash.time.Bounds;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableSet;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;

/**
 * Adds up a shard's slices into the windows of one size, at a cost per row that does not grow with the overlap.
 *
 * <p>A merge cannot be undone, so this is the two-stack queue, for all keys at once. The <em>back</em> is the total of
 * the newer slices. The <em>front</em> is the total of the older ones, and each of those has a <em>rest</em>: what the
 * front becomes, for that slice's keys, when the slice leaves. A window is front plus back. When the front runs out,
 * it is built anew from all the window's slices, which happens once in as many windows as there are slices.
 */
@Internal
public final class SliceTotals<K, ACC> {
    /** Up to this many slices are quicker to merge outright. */
    private static final int FEW_SLICES = 3;

    // A rest is stored under its slice's end, which these two never are.
    private static final long FRONT = Long.MIN_VALUE;
    private static final long BACK = Long.MAX_VALUE;

    private final Aggregation<?, K, ACC, ?> aggregation;
    private final SliceLogs<K, ACC> logs;
    private final NamespacedState<Long, ValueState<Map<K, ACC>>> stacks;

    /** The suffix tells the state of one size from that of the others. */
    public SliceTotals(KeyedStateBackend<?> backend, String suffix, Aggregation<?, K, ACC, ?> aggregation)
            throws Exception {
        this.aggregation = aggregation;
        this.logs = new SliceLogs<>(backend, "sash-slices" + suffix, aggregation);
        this.stacks = new NamespacedState<>(
                backend,
                LongSerializer.INSTANCE,
                new ValueStateDescriptor<>(
                        "sash-stacks" + suffix, new MapSerializer<>(aggregation.keys(), aggregation.accumulators())));
    }

    public void add(SizeIndex size, long slice, Map<K, ACC> part) throws Exception {
        if (slice <= size.pivot) {
            dropStacks(size);
        } else if (slice <= size.top) {
            Map<K, ACC> back = stack(BACK);
            aggregation.mergeAll(back, part, true);
            stacks.at(BACK).update(back);
        }
        logs.append(size.slices, slice, part);
    }

    /** The end of the next window that may hold one of the shard's slices. */
    public long nextEnd(SizeIndex size, long watermark) {
        return size.slices.logs.isEmpty()
                ? Shard.NEVER
                : size.layout.nextEnd(Math.max(watermark + 1, size.slices.logs.firstKey() - 1));
    }

    /**
     * A window's accumulator for each key, which the caller owns. Windows are asked for in order of their end.
     *
     * @param lastToEnd whether no other window with this end is still to come
     */
    public Map<K, ACC> of(SizeIndex size, Bounds window, boolean lastToEnd) throws Exception {
        NavigableSet<Long> slices =
                size.slices.logs.navigableKeySet().subSet(window.start(), false, window.end(), true);
        // The stacks hold every slice up to the top, and around a clock change an older one can still be needed.
        if (isFew(slices) || size.slices.logs.firstKey() <= window.start()) {
            dropStacks(size);
            return mergeOutright(size, slices, lastToEnd ? window.end() : Long.MIN_VALUE);
        }
        if (size.pivot == SizeIndex.NO_STACKS) {
            buildFront(size, slices, window.end());
        }
        Map<K, ACC> back = stack(BACK);
        for (long slice : slices.tailSet(Math.max(size.top, window.start()), false)) {
            aggregation.mergeAll(back, logs.read(size.slices, slice), true);
        }
        stacks.at(BACK).update(back);
        size.top = window.end();

        Map<K, ACC> front = stack(FRONT);
        Map<K, ACC> totals = new AccumulatorMap<>(Math.max(front.size(), back.size()));
        aggregation.mergeAll(totals, front, true);
        aggregation.mergeAll(totals, back, true);
        return totals;
    }

    /** Forgets the slices whose last window ends at or before {@code end}. */
    public void retireThrough(SizeIndex size, long end) throws Exception {
        while (!size.slices.logs.isEmpty() && size.layout.lastEnd(size.slices.logs.firstKey() - 1) <= end) {
            long slice = size.slices.logs.firstKey();
            if (slice > size.pivot || size.slices.logs.size() == 1) {
                dropStacks(size);
            } else {
                Map<K, ACC> front = stack(FRONT);
                stack(slice).forEach((key, rest) -> front.compute(key, (same, withSlice) -> rest));
                stacks.at(slice).clear();
                stacks.at(FRONT).update(front);
            }
            logs.remove(size.slices, slice);
        }
    }

    private Map<K, ACC> mergeOutright(SizeIndex size, NavigableSet<Long> slices, long spendThrough) throws Exception {
        Map<K, ACC> totals = new AccumulatorMap<>(0);
        for (long slice : slices) {
            if (size.layout.lastEnd(slice - 1) > spendThrough) {
                aggregation.mergeAll(totals, logs.read(size.slices, slice), true);
            } else if (totals.isEmpty()) {
                totals = logs.take(slice);
            } else {
                aggregation.mergeAll(totals, logs.take(slice), false);
            }
        }
        return totals;
    }

    private void buildFront(SizeIndex size, NavigableSet<Long> slices, long pivot) throws Exception {
        Map<K, ACC> front = new HashMap<>();
        for (long slice : slices.descendingSet()) {
            // A null stands for a key that is in no later slice.
            Map<K, ACC> rest = new HashMap<>();
            logs.read(size.slices, slice).forEach((key, own) -> {
                ACC later = front.get(key);
                rest.put(key, later);
                ACC total = aggregation.copy(own);
                front.put(key, later == null ? total : aggregation.merge(total, aggregation.copy(later)));
            });
            stacks.at(slice).update(rest);
        }
        stacks.at(FRONT).update(front);
        size.pivot = pivot;
        size.top = pivot;
    }

    private void dropStacks(SizeIndex size) {
        if (size.pivot == SizeIndex.NO_STACKS) {
            return;
        }
        size.slices
                .logs
                .headMap(size.pivot, true)
                .keySet()
                .forEach(slice -> stacks.at(slice).clear());
        stacks.at(FRONT).clear();
        stacks.at(BACK).clear();
        size.pivot = SizeIndex.NO_STACKS;
        size.top = SizeIndex.NO_STACKS;
    }

    private Map<K, ACC> stack(long name) throws Exception {
        Map<K, ACC> stored = stacks.at(name).value();
        return stored == null ? new HashMap<>() : stored;
    }

    /** A subset's {@code size()} would walk all of it. */
    private static boolean isFew(NavigableSet<Long> slices) {
        Iterator<Long> each = slices.iterator();
        for (int seen = 0; seen < FEW_SLICES && each.hasNext(); seen++) {
            each.next();
        }
        return !each.hasNext();
    }
}
