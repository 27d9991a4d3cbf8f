package dev.sash.lessons;

import dev.sash.Windows;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.threeten.extra.Seconds;

/**
 * Lesson 2: a trigger, {@link AtTheLastMillisecond}, decides when a window speaks, and a function, {@link Hottest},
 * what it says. Type {@code boiler,1,60} and {@code boiler,10,61} for a row, then {@code boiler,2,75} to correct it.
 */
public final class TimeAndDataLesson {
    private TimeAndDataLesson() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
        SingleOutputStreamOperator<String> rows = hottest(Reading.from(LessonInput.lines(env, args)));
        rows.print();
        rows.getSideOutput(Hottest.NEW_HIGHS).print("alert");
        env.execute("Time and data");
    }

    static SingleOutputStreamOperator<String> hottest(DataStream<Reading> readings) {
        return readings.keyBy(Reading::sensor)
                .window(Windows.tumbling(Seconds.of(10)))
                .trigger(new AtTheLastMillisecond())
                .allowedLateness(Duration.ofMinutes(1))
                .process(new Hottest());
    }
}
