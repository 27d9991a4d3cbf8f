package dev.sash.function;

import dev.sash.time.Bounds;
import dev.sash.trigger.Pane.Timing;
import dev.sash.window.MultiGridWindows;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Runs a {@link Trend}. It keeps the last change that it gave for a window until the following window is over. */
final class TrendFunction<K, V> extends InWindowOrder<K, V, WindowResult<K, Change<V>>> {
    private static final long serialVersionUID = 1L;

    final TypeInformation<WindowResult<K, Change<V>>> changeType;

    private final Trend<K, V> trend;
    private transient MapState<TimeWindow, WindowResult<K, Change<V>>> given;

    TrendFunction(Trend<K, V> trend, DataStream<WindowResult<K, V>> results) {
        super(trend.windows, trend.life, results);
        this.trend = trend;
        this.changeType = trend.changesOf(resultType);
        if (trend.alert != null && windows instanceof MultiGridWindows) {
            RecordTypes.requireSize(trend.alert.to().getTypeInfo());
        }
    }

    @Override
    public void open(OpenContext context) throws Exception {
        super.open(context);
        given = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>(
                        "given",
                        new TimeWindow.Serializer(),
                        getRuntimeContext().createSerializer(changeType)));
    }

    @Override
    boolean isNext(Bounds window) throws Exception {
        WindowResult<K, Change<V>> before = given.get(before(window));
        return before != null && before.timing() != Timing.EARLY;
    }

    @Override
    void accept(WindowResult<K, V> result, Context context, Collector<WindowResult<K, Change<V>>> out)
            throws Exception {
        V now = result.requireValue();
        WindowResult<K, Change<V>> before = given.get(before(result.bounds()));
        WindowResult<K, Change<V>> earlier = given.get(result.window());
        Change<V> change =
                new Change<>(now, before == null ? null : before.requireValue().now());
        give(result.with(change, result.timing(), earlier == null ? 0 : earlier.revision() + 1), context, out);

        Bounds following = after(result.bounds());
        context.timerService().registerEventTimeTimer(life().expiryTime(following.end()));
        WindowResult<K, Change<V>> next = result.timing() == Timing.EARLY ? null : given.get(asWindow(following));
        if (next != null && !Objects.deepEquals(next.requireValue().previous(), now)) {
            Timing timing = next.timing() == Timing.EARLY ? Timing.EARLY : Timing.LATE;
            give(next.with(new Change<>(next.requireValue().now(), now), timing, next.revision() + 1), context, out);
        }
    }

    private void give(WindowResult<K, Change<V>> row, Context context, Collector<WindowResult<K, Change<V>>> out)
            throws Exception {
        given.put(row.window(), row);
        out.collect(row);
        OutputTag<WindowResult<K, Change<V>>> alerts = trend.alertsFor(row.requireValue());
        if (alerts != null) {
            context.output(alerts, row);
        }
    }

    @Override
    void timeReached(long time, Context context, Collector<WindowResult<K, Change<V>>> out) throws Exception {
        for (Bounds over : layout.windowsEndingAt(life().endExpiringAt(time))) {
            given.remove(before(over));
        }
    }

    private TimeWindow before(Bounds window) {
        return asWindow(layout.before(window));
    }
}
