package dev.sash.function;

import dev.sash.internal.WindowLife;
import dev.sash.time.Amount;
import dev.sash.time.Bounds;
import dev.sash.time.InvalidWindowException;
import dev.sash.trigger.Pane;
import dev.sash.window.GridWindows;
import dev.sash.window.Grids;
import java.io.Serializable;
import java.time.temporal.TemporalAmount;
import java.util.Locale;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds results for a key's empty windows, which Flink never fires. Each size and zone is filled by itself. Immutable.
 *
 * <pre>{@code
 * var withZeros = EmptyWindows.whileQuiet(minutes, ofHours(1)).applyTo(counts, () -> 0L, "zeros");
 * }</pre>
 *
 * If a late event falls in a window that was given as empty, its result follows as a higher revision. An added result
 * has the Flink timestamp of whatever caused it; its own window is in its fields.
 */
@PublicEvolving
public final class EmptyWindows implements Serializable {
    /** The most results that {@link #between} adds in one subtask. One wrong date can otherwise ask for billions. */
    static final long MOST_ADDED = 10_000_000;

    private static final long serialVersionUID = 1L;

    enum Reach {
        BETWEEN,
        WHILE_QUIET,
        ONCE
    }

    final Grids windows;
    final Reach reach;
    final WindowLife life;
    private final long quietMillis;
    private final long leastWindows;

    private EmptyWindows(Grids windows, Reach reach, long quietMillis, long leastWindows, WindowLife life) {
        this.windows = ArgumentChecks.inEventTime(windows);
        this.reach = reach;
        this.quietMillis = quietMillis;
        this.leastWindows = leastWindows;
        this.life = life;
    }

    /** All empty windows between a key's first and last. It remembers every key, so it is for finite input. */
    public static EmptyWindows between(Grids windows) {
        return new EmptyWindows(windows, Reach.BETWEEN, 0, 0, WindowLife.NO_LATENESS);
    }

    /**
     * Each empty window as it closes, if it ends at most {@code time} after the key's last result. Then the key is
     * forgotten. The end of the input closes no empty windows.
     */
    public static EmptyWindows whileQuiet(Grids windows, TemporalAmount time) {
        return whileQuiet(windows, time, 0);
    }

    /** The same, but each size goes on for the time of {@code leastWindows} of its windows, if that is longer. */
    public static EmptyWindows whileQuiet(Grids windows, TemporalAmount time, int leastWindows) {
        EmptyWindows filling = new EmptyWindows(
                windows,
                Reach.WHILE_QUIET,
                ArgumentChecks.millis("fill-for", time),
                leastWindows,
                WindowLife.NO_LATENESS);
        for (int size = 0; size < windows.sizes().size(); size++) {
            long count = filling.quietMillis(size) / filling.strideMillis(size);
            if (count < 1 || count > MOST_ADDED) {
                throw new InvalidWindowException(String.format(
                        Locale.ROOT,
                        "{fill-for} %s spans %,d windows%s, and must span from 1 to %,d",
                        Amount.of(time),
                        count,
                        windows.sizes().size() == 1
                                ? ""
                                : " of " + windows.sizes().get(size).size(),
                        MOST_ADDED));
            }
        }
        return filling;
    }

    /** Only the first empty window after a result, which tells a reader that the key has left. */
    public static EmptyWindows once(Grids windows) {
        return new EmptyWindows(windows, Reach.ONCE, 0, 0, WindowLife.NO_LATENESS);
    }

    /**
     * Only needed after Flink's own window operator, and must then be the windows' own. A result that comes later than
     * this fails the job. After {@code Sash.window} the lateness is known.
     */
    public EmptyWindows allowedLateness(TemporalAmount lateness) {
        return new EmptyWindows(windows, reach, quietMillis, leastWindows, WindowLife.withLateness(lateness));
    }

    /**
     * Gives the results, and the added ones among them.
     *
     * @param empty gives the value of an empty window
     * @param uid names the operators and their saved state
     */
    public <K, V> SingleOutputStreamOperator<WindowResult<K, V>> applyTo(
            DataStream<WindowResult<K, V>> results, SerializableSupplier<V> empty, String uid) {
        return new EmptyWindowsFunction<>(this, empty, results).process(results, results.getType(), uid);
    }

    /**
     * As {@link #applyTo}, for results that come straight from the fast path. In BATCH mode {@link #once} can then do
     * without its shuffle and its sort.
     */
    @Internal
    public <K, V> SingleOutputStreamOperator<WindowResult<K, V>> applyAfterFastPath(
            DataStream<WindowResult<K, V>> results, SerializableSupplier<V> empty, String uid) {
        return WindowByWindow.gridOf(results, windows)
                .filter(grid -> reach == Reach.ONCE)
                .map(grid -> new OnceInOrder<K, V>(grid, empty).chainTo(results, results.getType(), uid))
                .orElseGet(() -> applyTo(results, empty, uid));
    }

    private static final class OnceInOrder<K, V> extends WindowByWindow<K, V, WindowResult<K, V>> {
        private static final long serialVersionUID = 1L;

        private final SerializableSupplier<V> empty;

        OnceInOrder(GridWindows windows, SerializableSupplier<V> empty) {
            super(windows);
            this.empty = empty;
        }

        @Override
        void accept(StreamRecord<WindowResult<K, V>> result, @Nullable V before) {
            output.collect(result);
        }

        @Override
        void absentFrom(Bounds next, Set<K> keys) {
            for (K key : keys) {
                output.collect(new StreamRecord<>(
                        new WindowResult<>(key, next.start(), next.end(), empty.get(), Pane.Timing.ON_TIME, 0),
                        WindowLife.closingTime(next.end())));
            }
        }
    }

    /** Whether the window just after a trail is given if it stays empty. The size is named by its index. */
    boolean reaches(Trail trail, Bounds next, int size) {
        return switch (reach) {
            case BETWEEN -> true;
            case WHILE_QUIET -> next.end() - trail.lastResult().end() <= quietMillis(size);
            case ONCE -> trail.reached().equals(trail.lastResult());
        };
    }

    /** How long after a key's last result the size with this index still gets empty windows. */
    private long quietMillis(int size) {
        return Math.max(quietMillis, leastWindows * strideMillis(size));
    }

    /** About the time from one window's end to the next. */
    long strideMillis(int size) {
        return windows.sizes().get(size).stride().averageMillis();
    }

    @Override
    public String toString() {
        String which =
                switch (reach) {
                    case BETWEEN -> "between results";
                    case WHILE_QUIET -> "for " + Amount.ofMillis(quietMillis) + " after a result";
                    case ONCE -> "once after a result";
                };
        return "empty windows " + which + ", of " + windows + ", " + life;
    }
}
