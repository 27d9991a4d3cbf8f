package dev.sash.runtime.operator;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sash.Sash;
import dev.sash.Triggers;
import dev.sash.Windows;
import dev.sash.runtime.MutableParts;
import dev.sash.runtime.combine.BufferBudget;
import dev.sash.runtime.combine.Combiner;
import dev.sash.window.GridWindows;
import dev.sash.window.LateReport;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.OutputTag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code Sash.window} promises beyond Flink's own operator. */
class FastPathTest {
    private static final OutputTag<LateReport<Tag>> REPORTS = LateReport.tag("reports", Types.POJO(Tag.class));
    private static final GridWindows TEN_BY_FIVE = Windows.sliding(ofSeconds(10), ofSeconds(5));
    private static final AtomicLong MERGES = new AtomicLong();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void judgesLatenessPerWindowAndReportsWhatWasMissed(boolean fast) throws Exception {
        try (WindowRig<String> rig = rig(TEN_BY_FIVE, fast).start()) {
            rig.watermark(6000);
            send(rig, 4000, 1);
            send(rig, -1, 2);
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.rows()).containsExactly("[1]");
            assertThat(rig.side(REPORTS))
                    .extracting(report -> report.event().id, LateReport::partly, LateReport::watermark)
                    .containsExactly(tuple(1, true, 6000L), tuple(2, false, 6000L));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEventBetweenWindowsIsNotLate(boolean fast) throws Exception {
        try (WindowRig<String> rig =
                rig(Windows.sliding(ofSeconds(1), ofSeconds(5)), fast).start()) {
            rig.watermark(20_000);
            send(rig, 2000, 1);
            assertThat(rig.side(REPORTS)).isEmpty();
            assertThat(rig.footprint()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"fast", "plain", "fast sessions", "plain sessions"})
    void aRestoreDoesNotReopenAClosedWindow(String kind) throws Exception {
        try (WindowRig<String> rig = rig(
                        kind.endsWith("sessions") ? Windows.sessions(ofSeconds(5)) : TEN_BY_FIVE,
                        kind.startsWith("fast"))
                .start()) {
            send(rig, 1000, 1);
            rig.watermark(20_000);
            assertThat(rig.rows()).isNotEmpty();
            rig.start(2, new HashMapStateBackend(), rig.stop());
            send(rig, 2000, 2);
            rig.watermark(1999);
            send(rig, 3000, 3);
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.rows()).isEmpty();
            assertThat(rig.side(REPORTS))
                    .extracting(report -> report.event().id)
                    .containsExactly(2, 3);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestoreUnderOtherWindowsIsRefusedByName(boolean fast) throws Exception {
        WindowRig.Saved saved = rig(TEN_BY_FIVE, fast).start().stop();
        WindowRig<String> other = rig(Windows.tumbling(ofSeconds(10)), fast);
        assertThatThrownBy(() -> other.start(1, new HashMapStateBackend(), saved))
                .rootCause()
                .hasMessageContainingAll("sliding 10s every 5s", "tumbling 10s");
    }

    @Test
    void aSubtaskThatWakesSendsItsFirstEventsAloneAndReportsLatePartialsWhole() throws Exception {
        try (WindowRig<String> rig = rig(TEN_BY_FIVE, true).start()) {
            rig.idleAndWake();
            rig.watermark(60_000, 0);
            for (int id = 0; id < Combiner.EVENTS_ALONE_AFTER_A_PAUSE + 2; id++) {
                send(rig, 1000, id);
            }
            assertThat(rig.side(REPORTS))
                    .hasSize(Combiner.EVENTS_ALONE_AFTER_A_PAUSE)
                    .allMatch(one -> one.event() != null);
            rig.watermark(60_000);
            assertThat(rig.side(REPORTS))
                    .containsExactly(new LateReport<>(null, "[a, [10000, 10001]]", 2, 4999, 60_000, false));
        }
    }

    @Test
    void aSessionsEventsCrossTheShuffleTogetherUntilTheWatermarkReachesThem() throws Exception {
        try (WindowRig<String> rig = rig(Windows.sessions(ofSeconds(5)), true).start()) {
            send(rig, 1000, 1);
            send(rig, 6000, 2);
            rig.watermark(998);
            send(rig, 3000, 3);
            assertThat(rig.parcelsSent()).isZero();

            rig.watermark(10_999);
            assertThat(rig.parcelsSent()).isOne();
            assertThat(rig.rows()).containsExactly("[1, 2, 3]");
            assertThat(rig.footprint()).isZero();
        }
    }

    @Test
    void aLatePartOfASessionIsReportedWhole() throws Exception {
        try (WindowRig<String> rig = rig(Windows.sessions(ofSeconds(5)), true).start()) {
            rig.watermark(60_000, 0);
            send(rig, 1000, 1);
            send(rig, 2000, 2);
            rig.watermark(60_000);
            assertThat(rig.side(REPORTS))
                    .containsExactly(new LateReport<>(null, "[a, [1, 2]]", 2, 6999, 60_000, false));
        }
    }

    @Test
    void withUnalignedCheckpointsSessionsTakePlainEventsAndKeepTheirState() throws Exception {
        WindowRig<String> combining = rig(Windows.sessions(ofSeconds(5)), true).start();
        send(combining, 1000, 1);
        DataStream<Tag> events = Tag.stream(false);
        events.getExecutionEnvironment().getCheckpointConfig().enableUnalignedCheckpoints();
        WindowRig.Saved saved = combining.stop();
        assertThat(saved.combiners()).noneMatch(OperatorSubtaskState::hasState);

        try (WindowRig<String> rig = new WindowRig<>(Sash.window(events, Tag::key, Windows.sessions(ofSeconds(5)))
                        .combineSessions()
                        .requireFastPath()
                        .aggregate(new ListIds()))
                .start(2, new HashMapStateBackend(), saved)) {
            send(rig, 2000, 2);
            rig.watermark(6999);
            assertThat(rig.parcelsSent()).isZero();
            assertThat(rig.rows()).containsExactly("[1, 2]");
        }
    }

    /** A savepoint knows an operator without a uid by these. */
    @Test
    void sessionsLeaveTheIdsThatFlinkDerivesAsItsOwnOperatorHasThem() {
        DataStream<Tag> ours = Tag.stream(false);
        Sash.window(ours, Tag::key, Windows.sessions(ofSeconds(5)))
                .requireFastPath()
                .aggregate(new ListIds())
                .print();
        DataStream<Tag> flinks = Tag.stream(false);
        flinks.keyBy(Tag::key)
                .window(Windows.sessions(ofSeconds(5)))
                .aggregate(new ListIds())
                .print();

        assertThat(operatorIds(ours)).hasSizeGreaterThan(2).isEqualTo(operatorIds(flinks));
    }

    private static Set<OperatorID> operatorIds(DataStream<?> job) {
        return new StreamGraphHasherV2()
                        .traverseStreamGraphAndGenerateHashes(
                                job.getExecutionEnvironment().getStreamGraph())
                        .values()
                        .stream()
                        .map(OperatorID::new)
                        .collect(Collectors.toSet());
    }

    @Test
    void aMergeThatReturnsNullFailsOnTheFirstEvent() throws Exception {
        Count noMerge = new Count() {
            @Override
            public Long merge(Long first, Long second) {
                return null;
            }
        };
        try (WindowRig<Long> rig = new WindowRig<>(
                        Sash.window(Tag.stream(false), Tag::key, TEN_BY_FIVE).aggregate(noMerge))
                .start()) {
            assertThatThrownBy(() -> send(rig, 0, 1)).hasMessageContaining(".merge returned null");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1000})
    void mergesPerRowDoNotGrowWithTheOverlap(int overlap) throws Exception {
        try (WindowRig<Long> rig = counting(Windows.sliding(ofSeconds(overlap), ofSeconds(1)))) {
            MERGES.set(0);
            for (int second = 0; second < 3000; second++) {
                send(rig, second * 1000L, 0);
                rig.watermark(second * 1000L);
            }
            List<Long> rows = rig.rows();
            assertThat(rows).hasSize(2999).endsWith((long) overlap);
            assertThat(MERGES.get()).isLessThan(4L * rows.size());
        }
    }

    @Test
    void theEmptyWindowsBetweenFarEventsAreNeverVisited() throws Exception {
        // Visiting them would be three hundred billion steps.
        try (WindowRig<Long> rig = counting(Windows.sliding(Duration.ofMillis(5), Duration.ofMillis(1)))) {
            send(rig, 0, 0);
            send(rig, Duration.ofDays(3650).toMillis(), 1);
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.rows()).hasSize(10).containsOnly(1L);
        }
    }

    @Test
    void theBufferIsBoundedWithoutAnyWatermark() throws Exception {
        try (WindowRig<Long> rig = counting(TEN_BY_FIVE)) {
            for (int key = 0; key < 70_000; key++) {
                rig.event(new Tag("k" + key, 0, 0), 0);
            }
            assertThat(rig.parcelsSent()).isPositive();
            rig.watermark(Long.MAX_VALUE);
            assertThat(rig.rows()).hasSize(140_000).containsOnly(1L);
            assertThat(rig.footprint()).isZero();
        }
    }

    @Test
    void repeatedKeysStillAddUpWhileCombiningIsOff() throws Exception {
        try (WindowRig<Long> rig = counting(Windows.tumbling(ofSeconds(1)))) {
            for (int key = 0; key < 5000; key++) {
                rig.event(new Tag("k" + key, 0, 0), 0);
            }
            rig.watermark(999);
            assertThat(rig.rows()).hasSize(5000);
            int parcelsBefore = rig.parcelsSent();
            for (int id = 0; id < 10_000; id++) {
                send(rig, 1000, id);
            }
            assertThat(rig.parcelsSent()).isGreaterThan(parcelsBefore);
            rig.watermark(1999);
            assertThat(rig.rows()).containsExactly(10_000L);
        }
    }

    @Test
    void whatIsOnlyPackedIsSentBeforeABarrier() throws Exception {
        try (WindowRig<Long> rig = counting(Windows.tumbling(ofSeconds(1)))) {
            for (int key = 0; key < 5000; key++) {
                rig.event(new Tag("k" + key, 0, 0), 0);
            }
            rig.watermark(999);
            assertThat(rig.rows()).hasSize(5000);
            for (int id = 0; id < 2 * BufferBudget.SMALL; id++) {
                send(rig, 1000 + id % 2 * 1000, id);
            }
            rig.start(2, new HashMapStateBackend(), rig.stop());
            rig.watermark(2999);
            assertThat(rig.rows()).containsExactly((long) BufferBudget.SMALL, (long) BufferBudget.SMALL);
        }
    }

    @Test
    void rowsWaitForABusyCombinerOnlyFromTheSecondWindowThatClosesInAHold() throws Exception {
        try (WindowRig<Long> rig = counting(Windows.tumbling(ofSeconds(1)))) {
            for (int hold = 0; hold < 2; hold++) {
                long start = hold * 2000L;
                for (int id = 0; id < 10_000; id++) {
                    send(rig, start, id);
                }
                send(rig, start + 1000, 0);
                rig.watermarkThroughCombiner(start);
                rig.watermarkThroughCombiner(start + 500);
                assertThat(rig.watermarksSent()).endsWith(start);

                rig.watermarkThroughCombiner(start + 999);
                assertThat(rig.rows()).containsExactly(10_000L);
                rig.watermarkThroughCombiner(start + 1999);
                assertThat(rig.rows()).isEmpty();
                rig.wallClock(100L * (hold + 1));
                assertThat(rig.rows()).containsExactly(1L);
            }
        }
    }

    @Test
    void keysThatShareOneHashStillAddUp() throws Exception {
        try (WindowRig<Long> rig = counting(Windows.tumbling(ofSeconds(1)))) {
            for (int id = 0; id < 3 * 64; id++) {
                String bits = Integer.toBinaryString(64 + id % 64);
                rig.event(new Tag(bits.replace("0", "Aa").replace("1", "BB"), 0, id), 0);
            }
            rig.watermark(999);
            assertThat(rig.rows()).hasSize(64).containsOnly(3L);
        }
    }

    @Test
    void eventsAreCopiedOnlyWhereAnAccumulatorCouldKeepThem() {
        TypeInformation<Tag> event = Types.POJO(Tag.class);
        SerializerConfigImpl config = new SerializerConfigImpl();
        assertThat(MutableParts.mayBeShared(event, Types.TUPLE(Types.LONG, Types.STRING), config))
                .isFalse();
        assertThat(MutableParts.mayBeShared(event, Types.TUPLE(Types.LONG, event), config))
                .isTrue();
        assertThat(MutableParts.mayBeShared(event, Types.LIST(event), config)).isTrue();
        assertThat(MutableParts.mayBeShared(Types.STRING, Types.LIST(Types.STRING), config))
                .isFalse();
    }

    @Test
    void aTriggerOnAnotherClockThanItsWindowsIsRefused() {
        assertThatThrownBy(() -> Sash.window(Tag.stream(false), Tag::key, TEN_BY_FIVE.inProcessingTime())
                        .trigger(Triggers.onTimeAndLate()))
                .hasMessageContaining("inProcessingTime()");
    }

    /** Flink's own trigger makes {@code Sash.window} take Flink's own operator. */
    private static WindowRig<String> rig(WindowAssigner<Object, TimeWindow> windows, boolean fast) {
        return new WindowRig<>(Sash.window(Tag.stream(false), Tag::key, windows)
                .combineSessions()
                .trigger(fast ? Triggers.onTimeAndLate() : EventTimeTrigger.create())
                .sideOutputLateReports(REPORTS)
                .aggregate(new ListIds()));
    }

    private static WindowRig<Long> counting(GridWindows windows) throws Exception {
        return new WindowRig<>(Sash.window(Tag.stream(false), Tag::key, windows).aggregate(new Count())).start();
    }

    private static void send(WindowRig<?> rig, long time, int id) throws Exception {
        rig.event(new Tag("a", time, id), time);
    }

    static class Count implements AggregateFunction<Tag, Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Tag event, Long count) {
            return count + 1;
        }

        @Override
        public Long getResult(Long count) {
            return count;
        }

        @Override
        public Long merge(Long first, Long second) {
            MERGES.incrementAndGet();
            return first + second;
        }
    }
}
