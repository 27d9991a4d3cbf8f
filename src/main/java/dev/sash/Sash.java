package dev.sash;

import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/**
 * Windowed aggregation with the results of {@code keyBy(key).window(windows).aggregate(…)}, only faster.
 *
 * <pre>{@code
 * Sash.window(orders, Order::shop, Windows.tumbling(Period.ofDays(1)).in(zone)).aggregate(new Total());
 * }</pre>
 */
public final class Sash {
    private Sash() {}

    /** Takes the stream before any {@code keyBy}, so that events can be combined before they cross the network. */
    public static <T, K> SashWindow<T, K> window(
            DataStream<T> events, KeySelector<T, K> key, WindowAssigner<? super T, TimeWindow> windows) {
        return new SashWindow<>(events, key, windows);
    }
}
