package dev.sash.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.trace.Step.Call;
import dev.sash.window.TimeDomain;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

class TracingTest {
    private static final List<Step> STEPS = new CopyOnWriteArrayList<>();

    /** Needs its runtime context and its open(), as a user's function may. */
    private static final class Describe extends ProcessWindowFunction<Long, String, String, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private String subtask;

        @Override
        public void open(OpenContext context) {
            subtask = "subtask " + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        }

        @Override
        public void process(String key, Context context, Iterable<Long> times, Collector<String> out) {
            out.collect(subtask + ": " + times);
        }
    }

    @Test
    void flinksOwnSessionsReportEveryStepAndGiveTheSameResult() throws Exception {
        Tracing tracing = Tracing.to(step -> STEPS.add(step));
        Configuration noKryo = new Configuration().set(PipelineOptions.GENERIC_TYPES, false);
        DataStream<String> results = StreamExecutionEnvironment.createLocalEnvironment(1, noKryo)
                .fromData(0L, 8L)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((time, previous) -> time))
                .keyBy(time -> "k", Types.STRING)
                .window(tracing.assigner(EventTimeSessionWindows.withGap(Duration.ofMillis(10))))
                .process(tracing.function(new Describe()));

        assertThat(results.getType()).isEqualTo(Types.STRING);
        assertThat(results.executeAndCollect(10)).containsExactly("subtask 0: [0, 8]");
        TimeWindow first = new TimeWindow(0, 10);
        TimeWindow merged = new TimeWindow(0, 18);
        assertThat(STEPS)
                .containsSubsequence(
                        new Step.Assigned(0L, 0, List.of(first)),
                        new Step.TimerSet(first, TimeDomain.EVENT_TIME, 9),
                        new Step.Answered(first, Call.ON_ELEMENT, 0, Long.MIN_VALUE, TriggerResult.CONTINUE),
                        new Step.Assigned(8L, 8, List.of(new TimeWindow(8, 18))),
                        new Step.TimerSet(merged, TimeDomain.EVENT_TIME, 17),
                        new Step.TimerDeleted(first, TimeDomain.EVENT_TIME, 9),
                        new Step.Cleared(first),
                        new Step.Answered(merged, Call.ON_EVENT_TIME, 17, Long.MAX_VALUE, TriggerResult.FIRE),
                        new Step.Fired("k", merged, List.of("subtask 0: [0, 8]")),
                        new Step.Cleared(merged))
                .filteredOn(Step.Merged.class::isInstance)
                .extracting(step -> ((Step.Merged) step).result())
                .containsExactly(merged);
    }

    @Test
    void anAssignerThatDoesNotMergeStaysOne() {
        assertThat(Tracing.toStandardError().assigner(TumblingEventTimeWindows.of(Duration.ofSeconds(1))))
                .isNotInstanceOf(MergingWindowAssigner.class);
    }
}
