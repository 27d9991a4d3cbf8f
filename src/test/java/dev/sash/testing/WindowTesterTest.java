package dev.sash.testing;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sash.Sash;
import dev.sash.Triggers;
import dev.sash.Windows;
import dev.sash.docs.DailyTotalsTest.Order;
import dev.sash.docs.DailyTotalsTest.Sum;
import dev.sash.function.WindowResult;
import dev.sash.function.WindowResults;
import dev.sash.trace.Step;
import dev.sash.window.GridWindows;
import dev.sash.window.TimeDomain;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;

public class WindowTesterTest {
    private static final GridWindows TEN_SECONDS = Windows.tumbling(ofSeconds(10));
    private static final TimeWindow FIRST = new TimeWindow(0, 10_000);

    private static TestedWindow<Order, String, TimeWindow> tenSeconds() {
        return WindowTester.of(TEN_SECONDS, Order::shop, Order::time);
    }

    private static Order order(long time, long total) {
        return new Order("north", time, total);
    }

    @Test
    void aWindowFiresAtItsLastMillisecondAndThenDropsEvents() {
        var test = tenSeconds().aggregate(new Sum());
        test.events(order(1, 5), order(9_999, 7)).watermark(9_998);
        assertThat(test.rows()).isEmpty();
        assertThat(test.timers()).containsExactly(new Timer("north", FIRST, TimeDomain.EVENT_TIME, 9_999));
        test.watermark(9_999).event(order(2, 100)).event(order(10_000, 1));
        assertThat(test.newRows()).containsExactly(12L);
        assertThat(test.late()).containsExactly(order(2, 100));
        assertThat(test.endInput().newRows()).containsExactly(1L);
        assertThat(test.rows()).containsExactly(12L, 1L);
        test.assertNoStateLeft();
    }

    @Test
    void theStepsAreThoseOfTracing() {
        var test = tenSeconds().aggregate(new Sum()).event(order(1, 5)).watermark(Instant.ofEpochSecond(10));
        assertThat(test.steps())
                .containsExactly(
                        new Step.Assigned(order(1, 5), 1, List.of(FIRST)),
                        new Step.TimerSet(FIRST, TimeDomain.EVENT_TIME, 9_999),
                        new Step.Answered(FIRST, Step.Call.ON_ELEMENT, 1, Long.MIN_VALUE, TriggerResult.CONTINUE),
                        new Step.Answered(FIRST, Step.Call.ON_EVENT_TIME, 9_999, 10_000, TriggerResult.FIRE),
                        new Step.Fired("north", FIRST, List.of(5L)),
                        new Step.TimerDeleted(FIRST, TimeDomain.EVENT_TIME, 9_999),
                        new Step.Cleared(FIRST));
    }

    @Test
    void timeThatPassedBeforeTheFirstEventCounts() {
        assertThat(tenSeconds()
                        .aggregate(new Sum())
                        .watermark(20_000)
                        .event(order(1, 5))
                        .late())
                .hasSize(1);
        var test = WindowTester.of(TumblingProcessingTimeWindows.of(ofSeconds(10)), Order::shop, Order::time)
                .aggregate(new Sum());
        test.clock(ofSeconds(25)).event(order(0, 5));
        assertThat(test.clock(ofSeconds(4)).rows()).isEmpty();
        assertThat(test.clock(ofSeconds(1)).rows()).containsExactly(5L);
        assertThatThrownBy(() -> test.clock(Instant.EPOCH)).hasMessageContaining("cannot go back");
    }

    @Test
    void aRestoreKeepsStateAndTimersOfBothClocks() {
        var test = WindowTester.of(Windows.sessions(ofSeconds(10)), Order::shop, Order::time)
                .trigger(Triggers.earlyByClock(ofSeconds(1)))
                .aggregate(new Sum());
        List<Timer> before = test.events(order(0, 1), order(5_000, 2)).timers();
        assertThat(test.restore().timers()).hasSize(2).isEqualTo(before);
        test.clock(ofSeconds(1)).restore().event(order(6_000, 4)).watermark(16_000);
        assertThat(test.rows()).containsExactly(3L, 7L);
        test.restore().assertNoStateLeft();
    }

    @Test
    void anEventWhoseWindowIsAWholeSessionJoinsThatSession() {
        var cut = WindowTester.of(Windows.sessions(ofSeconds(5)).cutAt(TEN_SECONDS), Order::shop, Order::time)
                .aggregate(new Sum())
                .events(order(9_000, 1), order(8_000, 10), order(8_000, 100));
        var ownGaps = WindowTester.of(
                        Windows.sessions((Order order) -> ofSeconds(order.total() < 10 ? 1 : 5)),
                        Order::shop,
                        Order::time)
                .aggregate(new Sum())
                .events(order(0, 1), order(0, 10), order(0, 100));

        for (var test : List.of(cut, ownGaps)) {
            assertThat(test.endInput().rows()).containsExactly(111L);
            test.assertNoStateLeft();
        }
    }

    @Test
    void aRestoreLosesWhatATriggerKeptInAField() {
        var test = tenSeconds().trigger(new EverySecondByAField()).aggregate(new Sum());
        test.events(order(1, 1), order(2, 1), order(3, 1)).restore().event(order(4, 1));
        assertThat(test.rows()).containsExactly(2L);
    }

    @Test
    void stateAndTimersThatATriggerForgetsAreFound() {
        var test = tenSeconds().trigger(new EverySecondByAField()).aggregate(new Sum());
        test.event(order(1, 1)).watermark(60_000);
        assertThatThrownBy(() -> test.restore().assertNoStateLeft())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("1 in keyed state")
                .hasMessageContaining("domain=processing time, time=5000");
    }

    @Test
    void globalWindowsTakeAnEvictorAndAReduceFunction() {
        var test = WindowTester.of(GlobalWindows.create(), Order::shop, Order::time)
                .trigger(CountTrigger.of(1))
                .evictor(CountEvictor.of(2))
                .reduce((a, b) -> order(0, a.total() + b.total()));
        test.events(order(0, 1), order(0, 2), order(0, 4));
        assertThat(test.rows()).extracting(Order::total).containsExactly(1L, 3L, 6L);
    }

    @Test
    void aRowDoesNotChangeWithTheAccumulatorThatItCameFrom() {
        var test = tenSeconds().trigger(CountTrigger.of(1)).aggregate(new Totals());
        assertThat(test.events(order(0, 1), order(0, 2)).rows()).containsExactly(List.of(1L), List.of(1L, 2L));
    }

    @Test
    void aWindowFunctionHasItsSideOutputsAndItsExceptionsComeThrough() {
        var test = tenSeconds().process(new RefusingRefunds());
        test.event(order(0, 5)).watermark(9_999);
        assertThat(test.rows()).containsExactly("north");
        assertThat(test.sideOutput(RefusingRefunds.TOTALS)).containsExactly(5L);
        assertThatThrownBy(() -> test.event(order(10_000, -1)).endInput())
                .isInstanceOf(ArithmeticException.class)
                .hasMessage("a refund");
    }

    @Test
    void aDefinitionRunsOnTheFastPathAndThroughLaterSteps() {
        OutputTag<Order> late = new OutputTag<>("late", Types.POJO(Order.class));
        var test = WindowTester.of(
                Order::time,
                orders -> Sash.window(orders, Order::shop, TEN_SECONDS)
                        .trigger(Triggers.earlyByClock(ofSeconds(5)))
                        .sideOutputLateData(late)
                        .aggregate(new Sum())
                        .map(total -> "total " + total));
        test.events(order(1, 5), order(2, 7)).clock(ofSeconds(5));
        assertThat(test.timers()).extracting(Timer::window).containsOnlyNulls();
        test.event(order(3, 1)).restore().watermark(9_999).restore().event(order(4, 100));
        assertThat(test.rows()).containsExactly("total 12", "total 13");
        assertThat(test.late()).containsExactly(order(4, 100)).isEqualTo(test.sideOutput(late));
        test.restore().assertNoStateLeft();
        assertThatThrownBy(test::steps).hasMessageContaining("Tracing");
    }

    @Test
    void aStepAfterAUnionWaitsForBothBranches() {
        var test = WindowTester.of(Order::time, orders -> {
            DataStream<Long> fast =
                    Sash.window(orders, Order::shop, TEN_SECONDS).aggregate(new Sum());
            DataStream<Long> plain =
                    orders.keyBy(Order::shop).window(TEN_SECONDS).aggregate(new Sum());
            return fast.union(plain).windowAll(TEN_SECONDS).reduce(Long::sum);
        });
        assertThat(test.event(order(1, 5)).watermark(9_999).rows()).containsExactly(10L);
    }

    @Test
    void aDefinitionsOwnWatermarksComeAsTheClockMoves() {
        var test = WindowTester.of(
                Order::time,
                orders -> Sash.window(
                                orders.assignTimestampsAndWatermarks(WatermarkStrategy.forMonotonousTimestamps()),
                                Order::shop,
                                TEN_SECONDS)
                        .aggregate(new Sum()));
        assertThat(test.events(order(1, 5), order(10_000, 1)).rows()).isEmpty();
        assertThat(test.clock(ofSeconds(1)).rows()).containsExactly(5L);
    }

    @Test
    void theLibrarysOwnWindowFunctionsWork() {
        var test = tenSeconds().aggregate(new Sum(), WindowResults.onTime());
        assertThat(test.event(order(1, 5)).endInput().rows())
                .extracting(WindowResult::key, WindowResult::end, WindowResult::value)
                .containsExactly(tuple("north", 10_000L, 5L));
    }

    @Test
    void aSecondSourceIsRefused() {
        var test = WindowTester.of(
                Order::time,
                orders -> orders.union(orders.getExecutionEnvironment().fromData(order(0, 1))));
        assertThatThrownBy(() -> test.event(order(0, 1))).hasMessageContaining("MiniCluster");
    }

    @Test
    void typesThatFlinkCannotReadAreGiven() {
        var test = WindowTester.of(TEN_SECONDS, (Order order) -> Tuple2.of(order.shop(), order.total()), Order::time)
                .types(Types.POJO(Order.class), Types.TUPLE(Types.STRING, Types.LONG))
                .aggregate(new Sum());
        assertThat(test.events(order(0, 1), order(0, 2), order(0, 2)).endInput().rows())
                .containsExactlyInAnyOrder(1L, 4L);
        var mixed = WindowTester.of((Number number) -> 0, numbers -> numbers).event(1);
        assertThatThrownBy(() -> mixed.event(2L)).hasMessageContaining("The first event was a java.lang.Integer");
    }

    @Test
    void noThreadIsStarted() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        tenSeconds().aggregate(new Sum()).event(order(0, 1)).restore().endInput();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .extracting(Thread::getName)
                .noneMatch(name -> name.contains("hosted") || name.startsWith("AsyncOperations"));
    }

    private static final class Totals implements AggregateFunction<Order, List<Long>, List<Long>> {
        @Override
        public List<Long> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<Long> add(Order order, List<Long> totals) {
            totals.add(order.total());
            return totals;
        }

        @Override
        public List<Long> getResult(List<Long> totals) {
            return totals;
        }

        @Override
        public List<Long> merge(List<Long> one, List<Long> other) {
            one.addAll(other);
            return one;
        }
    }

    private static final class RefusingRefunds extends ProcessWindowFunction<Order, String, String, TimeWindow> {
        static final OutputTag<Long> TOTALS = new OutputTag<>("totals", Types.LONG);

        @Override
        public void process(String shop, Context context, Iterable<Order> orders, Collector<String> out) {
            for (Order order : orders) {
                if (order.total() < 0) {
                    throw new ArithmeticException("a refund");
                }
                context.output(TOTALS, order.total());
            }
            out.collect(shop);
        }
    }

    /** Has three common mistakes: it counts in a field, and clears neither its state nor its timer. */
    private static final class EverySecondByAField extends Trigger<Object, TimeWindow> {
        private int seen;

        @Override
        public TriggerResult onElement(Object event, long time, TimeWindow window, TriggerContext context)
                throws Exception {
            context.getPartitionedState(new ValueStateDescriptor<>("last", Types.LONG))
                    .update(time);
            context.registerProcessingTimeTimer(5_000);
            return ++seen % 2 == 0 ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(TimeWindow window, TriggerContext context) {}
    }
}
