package dev.sash.function;

import dev.sash.time.Amount;
import dev.sash.trigger.Condition;
import dev.sash.window.GridWindows;
import java.io.Serializable;
import java.time.temporal.TemporalAmount;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Puts each result beside the same key's result in the window just before. Immutable.
 *
 * <pre>{@code
 * var changes = Trend.<String, Long>over(days).alertWhen(c -> c.previous() != null && c.now() < c.previous(), drops)
 *         .applyTo(counts, "daily-trend");
 * }</pre>
 *
 * A correction also gives the following window a new revision. A key is forgotten by an event-time timer, as soon as
 * no window can need it.
 */
public final class Trend<K, V> implements Serializable {
    private static final long serialVersionUID = 1L;

    final GridWindows windows;
    final long latenessMillis;
    final @Nullable Alert<K, V> alert;

    record Alert<K, V>(Condition<Change<V>> when, OutputTag<WindowResult<K, Change<V>>> to) implements Serializable {}

    private Trend(GridWindows windows, long latenessMillis, @Nullable Alert<K, V> alert) {
        this.windows = windows;
        this.latenessMillis = latenessMillis;
        this.alert = alert;
    }

    /** Takes the event-time windows that gave the results. */
    public static <K, V> Trend<K, V> over(GridWindows windows) {
        return new Trend<>(Settings.inEventTime(windows), 0, null);
    }

    /** Must be the windows' own allowed lateness. */
    public Trend<K, V> allowedLateness(TemporalAmount lateness) {
        return new Trend<>(windows, Settings.millis("lateness", lateness), alert);
    }

    /** Also sends the changes that match to a side output. */
    public Trend<K, V> alertWhen(Condition<Change<V>> condition, OutputTag<WindowResult<K, Change<V>>> alerts) {
        return new Trend<>(windows, latenessMillis, new Alert<>(condition, alerts));
    }

    /** The {@code uid} names the operators and their saved state. */
    public SingleOutputStreamOperator<WindowResult<K, Change<V>>> applyTo(
            DataStream<WindowResult<K, V>> results, String uid) {
        TrendFunction<K, V> function = new TrendFunction<>(this, results.getType());
        return function.process(results, function.changeType, uid);
    }

    @Override
    public String toString() {
        return "trend over " + windows + ", lateness " + Amount.ofMillis(latenessMillis)
                + (alert == null ? "" : ", alerts to " + alert.to().getId());
    }
}
