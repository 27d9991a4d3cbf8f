package dev.sash.function;

import java.util.List;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Numbers the one ranking of a window, where keys are not grouped. */
final class UngroupedRanking<K, V>
        extends ProcessAllWindowFunction<List<WindowResult<K, V>>, Ranked<K, V>, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final TopN<WindowResult<K, V>> top;

    UngroupedRanking(TopN<WindowResult<K, V>> top) {
        this.top = top;
    }

    @Override
    public void process(Context context, Iterable<List<WindowResult<K, V>>> best, Collector<Ranked<K, V>> out) {
        Ranked.number(best.iterator().next(), top).forEach(out::collect);
    }
}
