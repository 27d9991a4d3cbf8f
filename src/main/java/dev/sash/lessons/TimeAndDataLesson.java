package dev.sash.lessons;

import dev.sash.Windows;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.threeten.extra.Seconds;

/** Lesson 2: the trigger owns time, and never reads a value. The function owns data, and has no timers. */
public final class TimeAndDataLesson {
    static final OutputTag<String> NEW_HIGHS = new OutputTag<>("new-highs", Types.STRING);

    private TimeAndDataLesson() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        SingleOutputStreamOperator<String> rows = hottest(Reading.from(LessonInput.lines(env, args)));
        rows.print();
        rows.getSideOutput(NEW_HIGHS).print("alert");
        env.execute("Time and data");
    }

    static SingleOutputStreamOperator<String> hottest(DataStream<Reading> readings) {
        return readings.keyBy(Reading::sensor)
                .window(Windows.tumbling(Seconds.of(10)))
                .trigger(new AtTheLastMillisecond())
                .allowedLateness(Duration.ofMinutes(1))
                .process(new Hottest());
    }

    private static final class AtTheLastMillisecond extends Trigger<Reading, TimeWindow> {
        @Override
        public TriggerResult onElement(Reading reading, long time, TimeWindow window, TriggerContext context) {
            // The end itself belongs to the next window.
            if (context.getCurrentWatermark() >= window.getEnd() - 1) {
                return TriggerResult.FIRE;
            }
            context.registerEventTimeTimer(window.getEnd() - 1);
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
            // Flink's clean-up timer comes here too, a minute later.
            return time == window.getEnd() - 1 ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(TimeWindow window, TriggerContext context) {
            context.deleteEventTimeTimer(window.getEnd() - 1);
        }
    }

    private static final class Hottest extends ProcessWindowFunction<Reading, String, String, TimeWindow> {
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
                        NEW_HIGHS,
                        sensor + " rose from " + recentHigh.value().temperature() + " to " + max.temperature());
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
}
