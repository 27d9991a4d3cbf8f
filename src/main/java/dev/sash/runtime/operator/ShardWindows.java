package dev.sash.runtime.operator;

import dev.sash.internal.FiringRule;
import dev.sash.internal.WindowLife;
import dev.sash.runtime.Aggregation;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.state.AccumulatorMap;
import dev.sash.runtime.state.Shard;
import dev.sash.runtime.state.SizeIndex;
import dev.sash.runtime.state.SliceIndex;
import dev.sash.runtime.state.SliceLogs;
import dev.sash.runtime.state.SliceTotals;
import dev.sash.time.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;

/**
 * The windows of the shards, from their first partial result until they expire. Each method works on the shard that is
 * Flink's current key.
 *
 * <p>Several sizes form a chain. Partial results are stored once, in the slices that all sizes share. When such a slice
 * closes, the smallest size gets a copy of its totals, and the totals move on to the coarser slices that the other
 * sizes share, and so on. So with 1m, 5m and 1h, an hour is merged from 12 parts, however many events it had.
 */
final class ShardWindows<K, ACC> {
    private final Aggregation<?, K, ACC, ?> aggregation;
    private final FiringRule rule;
    private final WindowLife life;
    private final WindowFunctionCaller<K, ACC, ?, ?> caller;

    // In the order of Shard.sizes and Shard.shared.
    private final List<SliceTotals<K, ACC>> slices = new ArrayList<>();
    private final List<WindowTotals<K, ACC>> windows = new ArrayList<>();
    private final List<SliceLogs<K, ACC>> shared = new ArrayList<>();

    ShardWindows(
            KeyedStateBackend<?> backend, FastPathPlan<?, K, ACC, ?> plan, WindowFunctionCaller<K, ACC, ?, ?> caller)
            throws Exception {
        this.aggregation = plan.aggregation();
        this.rule = plan.rule();
        this.life = plan.late().life();
        this.caller = caller;
        for (int size = 0; size < plan.windows().sizes().size(); size++) {
            String suffix = size == 0 ? "" : "-" + size;
            slices.add(new SliceTotals<>(backend, suffix, aggregation));
            windows.add(new WindowTotals<>(backend, suffix, aggregation, caller));
            if (size > 0) {
                shared.add(new SliceLogs<>(backend, "sash-shared-slices" + suffix, aggregation));
            }
        }
    }

    /** Adds to a shared slice that is still open, and so are all its windows. The part is spent. */
    void addOnTime(Shard shard, long slice, Map<K, ACC> part) throws Exception {
        if (rule.onEvent(WindowLife.Phase.OPEN) == FiringRule.Action.WAIT_FOR_END) {
            addFrom(shard, 0, slice, part);
            return;
        }
        for (int size = 0; size < shard.sizes.length; size++) {
            for (Bounds window : shard.sizes[size].layout.windowsOf(slice - 1)) {
                windows.get(size).addEarly(shard.sizes[size], window, part);
            }
        }
    }

    /** How many windows hold a time, and how many of those had expired. */
    record Missed(int expired, int all) {}

    /** Adds to a shared slice that has closed. Each of its windows may be open, closed or expired. */
    Missed addLate(Shard shard, long slice, K key, @Nullable ACC accumulator) throws Exception {
        Map<K, ACC> part = accumulator == null ? Map.of() : Map.of(key, accumulator);
        int all = 0;
        int expired = 0;
        for (int size = 0; size < shard.sizes.length; size++) {
            SizeIndex index = shard.sizes[size];
            boolean needsSlice = false;
            for (Bounds window : index.layout.windowsOf(slice - 1)) {
                all++;
                switch (rule.onEvent(life.phase(window.end(), shard.watermark))) {
                    case DROP -> expired++;
                    case FIRE_LATE -> windows.get(size).addLate(index, window, key, accumulator);
                    case WAIT_FOR_INTERVAL -> windows.get(size).addEarly(index, window, part);
                    case WAIT_FOR_END -> needsSlice = true;
                }
            }
            if (needsSlice) {
                addToSize(shard, size, slice, copyOf(part));
            }
        }
        return new Missed(expired, all);
    }

    /** Adds to the sizes from index {@code smallest} on. */
    private void addFrom(Shard shard, int smallest, long slice, Map<K, ACC> part) throws Exception {
        if (smallest == shared.size()) {
            addToSize(shard, smallest, slice, part);
        } else {
            shared.get(smallest).append(shard.shared[smallest], shard.grids.sliceEnd(slice - 1, smallest), part);
        }
    }

    private void addToSize(Shard shard, int size, long slice, Map<K, ACC> part) throws Exception {
        SizeIndex index = shard.sizes[size];
        if (index.layout.covers(slice - 1)) {
            slices.get(size).add(index, index.layout.sliceEnd(slice - 1), part);
        }
    }

    private Map<K, ACC> copyOf(Map<K, ACC> part) {
        Map<K, ACC> copy = new AccumulatorMap<>(part.size());
        aggregation.mergeAll(copy, part, true);
        return copy;
    }

    /** The next watermark at which something closes or expires, or {@link Shard#NEVER}. */
    long nextDue(Shard shard) {
        return Math.min(nextClosing(shard), nextExpiry(shard));
    }

    /** Does all that is due in one loop, since BATCH mode drops a timer that is set from a timer. */
    void advance(Shard shard, long watermark) throws Exception {
        while (true) {
            long closing = nextClosing(shard);
            long expiry = nextExpiry(shard);
            long due = Math.min(closing, expiry);
            if (due == Shard.NEVER || due > watermark) {
                return;
            }
            for (int size = 0; size < shard.sizes.length; size++) {
                if (due == closing) {
                    closeAt(shard, size, closing + 1);
                } else if (due == nextExpiry(shard.sizes[size])) {
                    windows.get(size).expireOldest(shard.sizes[size]);
                }
            }
            if (due == closing) {
                shard.watermark = closing;
            }
        }
    }

    /** Closes the shared slice and the windows of one size, if they have this end. */
    private void closeAt(Shard shard, int size, long end) throws Exception {
        if (size < shared.size() && shard.shared[size].firstEnd() == end) {
            Map<K, ACC> totals = shared.get(size).take(end);
            shared.get(size).remove(shard.shared[size], end);
            addToSize(shard, size, end, copyOf(totals));
            addFrom(shard, size + 1, end, totals);
        }
        if (nextEnd(shard, size) != end) {
            return;
        }
        SizeIndex index = shard.sizes[size];
        List<Bounds> closing = index.slices.isEmpty() ? List.of() : index.layout.windowsEndingAt(end);
        for (int i = 0; i < closing.size(); i++) {
            Map<K, ACC> totals = slices.get(size).of(index, closing.get(i), i == closing.size() - 1);
            if (life.allowsLateEvents()) {
                windows.get(size).adopt(index, closing.get(i), totals);
            } else {
                fireOnce(index.window(closing.get(i)), totals);
            }
        }
        slices.get(size).retireThrough(index, end);
        if (!index.windows.isEmpty()) {
            windows.get(size).close(index, end);
        }
    }

    private void fireOnce(TimeWindow window, Map<K, ACC> totals) throws Exception {
        for (Map.Entry<K, ACC> total : totals.entrySet()) {
            caller.fireOnce(total.getKey(), window, total.getValue());
        }
    }

    void fireEarly(Shard shard) throws Exception {
        for (int size = 0; size < shard.sizes.length; size++) {
            windows.get(size).fireEarly(shard.sizes[size]);
        }
    }

    private long nextClosing(Shard shard) {
        long end = Shard.NEVER;
        for (SliceIndex index : shard.shared) {
            end = Math.min(end, index.firstEnd());
        }
        for (int size = 0; size < shard.sizes.length; size++) {
            end = Math.min(end, nextEnd(shard, size));
        }
        return end == Shard.NEVER ? Shard.NEVER : WindowLife.closingTime(end);
    }

    private long nextEnd(Shard shard, int size) {
        return rule.hasEarlyRows()
                ? windows.get(size).nextEnd(shard.sizes[size], shard.watermark)
                : slices.get(size).nextEnd(shard.sizes[size], shard.watermark);
    }

    private long nextExpiry(Shard shard) {
        long expiry = Shard.NEVER;
        for (SizeIndex index : shard.sizes) {
            expiry = Math.min(expiry, nextExpiry(index));
        }
        return expiry;
    }

    private long nextExpiry(SizeIndex index) {
        return index.windows.isEmpty()
                ? Shard.NEVER
                : life.expiryTime(index.windows.first().end());
    }
}
