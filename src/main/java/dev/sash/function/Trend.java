package dev.sash.function;

import dev.sash.internal.WindowLife;
import dev.sash.trigger.Condition;
import dev.sash.window.GridWindows;
import dev.sash.window.Grids;
import java.io.Serializable;
import java.time.temporal.TemporalAmount;
import org.apache.flink.annotation.Internal;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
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
@PublicEvolving
public final class Trend<K, V> implements Serializable {
    private static final long serialVersionUID = 1L;

    final Grids windows;
    final WindowLife life;
    final @Nullable Alert<K, V> alert;

    record Alert<K, V>(Condition<Change<V>> when, OutputTag<WindowResult<K, Change<V>>> to) implements Serializable {}

    private Trend(Grids windows, WindowLife life, @Nullable Alert<K, V> alert) {
        this.windows = windows;
        this.life = life;
        this.alert = alert;
    }

    /** Takes the event-time windows that gave the results. Each size and zone has a trend of its own. */
    public static <K, V> Trend<K, V> over(Grids windows) {
        return new Trend<>(ArgumentChecks.inEventTime(windows), WindowLife.NO_LATENESS, null);
    }

    /**
     * Only needed after Flink's own window operator, and must then be the windows' own. A result that comes later than
     * this fails the job. After {@code Sash.window} the lateness is known.
     */
    public Trend<K, V> allowedLateness(TemporalAmount lateness) {
        return new Trend<>(windows, WindowLife.withLateness(lateness), alert);
    }

    /** Also sends the changes that match to a side output. */
    public Trend<K, V> alertWhen(Condition<Change<V>> condition, OutputTag<WindowResult<K, Change<V>>> alerts) {
        return new Trend<>(windows, life, new Alert<>(condition, alerts));
    }

    /** The {@code uid} names the operators and their saved state. */
    public SingleOutputStreamOperator<WindowResult<K, Change<V>>> applyTo(
            DataStream<WindowResult<K, V>> results, String uid) {
        TrendFunction<K, V> function = new TrendFunction<>(this, results);
        return function.process(results, function.changeType, uid);
    }

    /**
     * As {@link #applyTo}, for results that come from the fast path with no shuffle in between. In BATCH mode a trend can
     * then do without its own shuffle and its sort.
     */
    @Internal
    public SingleOutputStreamOperator<WindowResult<K, Change<V>>> applyAfterFastPath(
            DataStream<WindowResult<K, V>> results, String uid) {
        return WindowByWindow.gridOf(results, windows)
                .map(grid -> new InOrder<>(this, grid).chainTo(results, changesOf(results.getType()), uid))
                .orElseGet(() -> applyTo(results, uid));
    }

    TypeInformation<WindowResult<K, Change<V>>> changesOf(TypeInformation<WindowResult<K, V>> results) {
        return RecordTypes.withValue(results, Change.type(RecordTypes.valueOf(results)));
    }

    /** Where this change is to go as an alert, if it is one. */
    @Nullable
    OutputTag<WindowResult<K, Change<V>>> alertsFor(Change<V> change) throws Exception {
        return alert != null && alert.when.matches(change) ? alert.to : null;
    }

    private static final class InOrder<K, V> extends WindowByWindow<K, V, WindowResult<K, Change<V>>> {
        private static final long serialVersionUID = 1L;

        private final Trend<K, V> trend;

        InOrder(Trend<K, V> trend, GridWindows windows) {
            super(windows);
            this.trend = trend;
        }

        @Override
        void accept(StreamRecord<WindowResult<K, V>> element, @Nullable V before) throws Exception {
            WindowResult<K, V> result = element.getValue();
            Change<V> change = new Change<>(result.requireValue(), before);
            WindowResult<K, Change<V>> row = result.with(change, result.timing(), 0);
            OutputTag<WindowResult<K, Change<V>>> alerts = trend.alertsFor(change);
            output.collect(new StreamRecord<>(row, WindowLife.closingTime(row.end())));
            if (alerts != null) {
                output.collect(alerts, new StreamRecord<>(row, WindowLife.closingTime(row.end())));
            }
        }
    }

    @Override
    public String toString() {
        return "trend over " + windows + ", " + life
                + (alert == null ? "" : ", alerts to " + alert.to().getId());
    }
}
