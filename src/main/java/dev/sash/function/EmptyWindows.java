package dev.sash.function;

import dev.sash.time.Amount;
import dev.sash.time.InvalidWindowException;
import dev.sash.window.GridWindows;
import java.io.Serializable;
import java.time.temporal.TemporalAmount;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.function.SerializableSupplier;

/**
 * Adds results for a key's empty windows, which Flink never fires. Immutable.
 *
 * <pre>{@code
 * var withZeros = EmptyWindows.whileQuiet(minutes, ofHours(1)).applyTo(counts, () -> 0L, "zeros");
 * }</pre>
 *
 * If a late event falls in a window that was given as empty, its result follows as a higher revision. An added result
 * has the Flink timestamp of whatever caused it; its own window is in its fields.
 */
public final class EmptyWindows implements Serializable {
    /** The most results that {@link #between} adds in one subtask. One wrong date can otherwise ask for billions. */
    static final long MOST_ADDED = 10_000_000;

    private static final long serialVersionUID = 1L;

    enum Reach {
        BETWEEN,
        WHILE_QUIET,
        ONCE
    }

    final GridWindows windows;
    final Reach reach;
    final long quietMillis;
    final long latenessMillis;

    private EmptyWindows(GridWindows windows, Reach reach, long quietMillis, long latenessMillis) {
        this.windows = Settings.inEventTime(windows);
        this.reach = reach;
        this.quietMillis = quietMillis;
        this.latenessMillis = latenessMillis;
    }

    /** All empty windows between a key's first and last. It remembers every key, so it is for finite input. */
    public static EmptyWindows between(GridWindows windows) {
        return new EmptyWindows(windows, Reach.BETWEEN, 0, 0);
    }

    /**
     * Each empty window as it closes, if it ends at most {@code time} after the key's last result. Then the key is
     * forgotten. The end of the input closes no empty windows.
     */
    public static EmptyWindows whileQuiet(GridWindows windows, TemporalAmount time) {
        EmptyWindows filling = new EmptyWindows(windows, Reach.WHILE_QUIET, Settings.millis("fill-for", time), 0);
        long count = filling.windowsIn(filling.quietMillis);
        if (count < 1 || count > MOST_ADDED) {
            throw new InvalidWindowException(String.format(
                    Locale.ROOT,
                    "{fill-for} %s spans %,d windows, and must span from 1 to %,d",
                    Amount.of(time),
                    count,
                    MOST_ADDED));
        }
        return filling;
    }

    /** Only the first empty window after a result, which tells a reader that the key has left. */
    public static EmptyWindows once(GridWindows windows) {
        return new EmptyWindows(windows, Reach.ONCE, 0, 0);
    }

    /** Must be the windows' own allowed lateness. */
    public EmptyWindows allowedLateness(TemporalAmount lateness) {
        return new EmptyWindows(windows, reach, quietMillis, Settings.millis("lateness", lateness));
    }

    /**
     * Gives the results, and the added ones among them.
     *
     * @param empty gives the value of an empty window
     * @param uid names the operators and their saved state
     */
    public <K, V> SingleOutputStreamOperator<WindowResult<K, V>> applyTo(
            DataStream<WindowResult<K, V>> results, SerializableSupplier<V> empty, String uid) {
        return new EmptyWindowsFunction<>(this, empty, results.getType()).process(results, results.getType(), uid);
    }

    /** About how many windows end in that much time. */
    long windowsIn(long millis) {
        return millis / windows.definition().stride().averageMillis();
    }

    @Override
    public String toString() {
        String which =
                switch (reach) {
                    case BETWEEN -> "between results";
                    case WHILE_QUIET -> "for " + Amount.ofMillis(quietMillis) + " after a result";
                    case ONCE -> "once after a result";
                };
        return "empty windows " + which + ", of " + windows + ", lateness " + Amount.ofMillis(latenessMillis);
    }
}
