package dev.sash.lessons;

import java.io.IOException;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** The window function of {@link TimeAndDataLesson}. It owns data, and has no timers. */
final class Hottest extends ProcessWindowFunction<Reading, String, String, TimeWindow> {
    static final OutputTag<String> NEW_HIGHS = new OutputTag<>("new-highs", Types.STRING);

    private final ValueStateDescriptor<Long> firstRowAt = new ValueStateDescriptor<>("first-row-at", Types.LONG);
    private final ValueStateDescriptor<Reading> high = new ValueStateDescriptor<>("high", Reading.class);

    @Override
    public void process(String sensor, Context context, Iterable<Reading> readings, Collector<String> out)
            throws IOException {
        Reading max = readings.iterator().next();
        for (Reading reading : readings) {
            max = reading.temperature() > max.temperature() ? reading : max;
        }
        // windowState belongs to this sensor in this window.
        ValueState<Long> first = context.windowState().getState(firstRowAt);
        String row = sensor + " until " + context.window().getEnd() / 1000 + " max " + max.temperature();
        if (first.value() == null) {
            first.update(context.currentProcessingTime());
            out.collect(row + " at watermark " + context.currentWatermark());
        } else {
            out.collect(row + " corrected after " + (context.currentProcessingTime() - first.value()) + " ms");
        }
        // globalState belongs to this sensor across its windows.
        ValueState<Reading> recentHigh = context.globalState().getState(high);
        if (recentHigh.value() == null) {
            recentHigh.update(max);
        } else if (max.temperature() > recentHigh.value().temperature()) {
            context.output(
                    NEW_HIGHS, sensor + " rose from " + recentHigh.value().temperature() + " to " + max.temperature());
            recentHigh.update(max);
        }
    }

    /** Flink clears neither kind of state by itself. A high is forgotten with the window that it lies in. */
    @Override
    public void clear(Context context) throws IOException {
        context.windowState().getState(firstRowAt).clear();
        ValueState<Reading> recentHigh = context.globalState().getState(high);
        if (recentHigh.value() != null
                && recentHigh.value().second() * 1000 < context.window().getEnd()) {
            recentHigh.clear();
        }
    }
}
