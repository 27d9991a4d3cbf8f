package dev.sash.lessons;

import dev.sash.Windows;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.threeten.extra.Seconds;

/**
 * Lesson 3: Spark Streaming's word count over the last 6 seconds, every 3. Flink has no batches: Spark's batch
 * interval is the slide.
 */
public final class WordCountLesson {
    private WordCountLesson() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        // Arrival time as event time. Processing-time windows would lose what is open when the socket closes.
        DataStream<String> words = LessonInput.lines(env, args)
                .assignTimestampsAndWatermarks(WatermarkStrategy.forGenerator(context -> new WallClock())
                        .withTimestampAssigner((line, previous) -> System.currentTimeMillis()))
                .flatMap(WordCountLesson::split, Types.STRING);
        count(words).print();
        env.execute("Word count");
    }

    private static void split(String line, Collector<String> out) {
        Pattern.compile("(?U)\\S+").matcher(line).results().forEach(word -> out.collect(word.group()));
    }

    static DataStream<String> count(DataStream<String> words) {
        return words.keyBy(word -> word)
                .window(Windows.sliding(Seconds.of(6), Seconds.of(3)))
                .trigger(EventTimeTrigger.create())
                .process(new Count());
    }

    /** Moves time on while nobody types. */
    private static final class WallClock implements WatermarkGenerator<String> {
        @Override
        public void onEvent(String line, long time, WatermarkOutput output) {}

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {
            output.emitWatermark(new Watermark(System.currentTimeMillis() - 1));
        }
    }

    private static final class Count extends ProcessWindowFunction<String, String, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(String word, Context context, Iterable<String> uses, Collector<String> out) {
            long count = StreamSupport.stream(uses.spliterator(), false).count();
            out.collect(Instant.ofEpochMilli(context.window().getEnd()) + " (" + word + "," + count + ")");
        }
    }
}
