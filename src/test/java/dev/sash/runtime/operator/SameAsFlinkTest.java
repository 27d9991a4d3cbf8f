package dev.sash.runtime.operator;

import static dev.sash.runtime.operator.Scenario.LATE;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.sash.Sash;
import dev.sash.Triggers;
import dev.sash.Windows;
import dev.sash.function.PaneFunction;
import dev.sash.trigger.Pane;
import dev.sash.trigger.PaneTrigger;
import dev.sash.window.SessionWindows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;

/**
 * Feeds the same events, watermarks and clock to the fast path and to Flink's own operator, and compares all their
 * output after every step. Only the fast path is stopped, rescaled and restored along the way.
 */
class SameAsFlinkTest {
    @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
    void onTheHeap(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Scenario scenario = Scenario.of(random, false);
        compareAggregates(scenario, random, HashMapStateBackend::new, true);
    }

    @Property(tries = 60, seed = "6", shrinking = ShrinkingMode.OFF)
    void withSeveralSizesAndAZonePerKey(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        compareAggregates(Scenario.of(random, true), random, HashMapStateBackend::new, true);
    }

    @Property(tries = 25, seed = "5", shrinking = ShrinkingMode.OFF)
    void onRocksDbAndAcrossBackends(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Scenario scenario = Scenario.of(random, random.nextInt(4) == 0);
        compareAggregates(
                scenario, random, () -> random.nextInt(4) == 0 ? new HashMapStateBackend() : rocksDb(), false);
    }

    @Property(tries = 60, seed = "10", shrinking = ShrinkingMode.OFF)
    void sessions(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        boolean onHeap = random.nextInt(15) > 0;
        compareAggregates(
                Scenario.ofSessions(random), random, () -> onHeap ? new HashMapStateBackend() : rocksDb(), onHeap);
    }

    /** A watermark follows every event, so only holding watermarks back lets events combine. */
    @Test
    void sessionsOfABusyCombiner() throws Exception {
        Random random = new Random(12);
        Scenario scenario =
                new Scenario(null, Windows.sessions(ofMillis(40)), Triggers.onTimeAndLate(), ofMillis(100), false);
        PaneAndIds report = new PaneAndIds(scenario.trigger());
        int events = 25_000;
        try (WindowRig<String> flink = new WindowRig<>(scenario.onFlink().aggregate(new ListIds(), report)).start();
                WindowRig<String> fast = new WindowRig<>(scenario.onSash().aggregate(new ListIds(), report)).start()) {
            for (int id = 1; id <= events; id++) {
                Tag event =
                        new Tag("k" + random.nextInt(20), id - random.nextInt(random.nextInt(200) == 0 ? 300 : 1), id);
                flink.event(event, event.time);
                fast.event(event, event.time);
                flink.watermark(id - 1);
                fast.watermarkThroughCombiner(id - 1);
            }
            assertThat(fast.parcelsSent()).isLessThan(events * 4 / 5);

            flink.watermark(events + 200);
            fast.watermarkThroughCombiner(events + 200);
            fast.wallClock(100);
            assertSameOutput(flink, fast, scenario, "when the hold has ended");
            assertThat(fast.footprint()).isZero();
        }
    }

    @Test
    void aBusyCombinerThatHoldsBackWatermarksChangesNoRow() throws Exception {
        Random random = new Random(13);
        Scenario scenario = new Scenario(
                null, Windows.sliding(ofMillis(700), ofMillis(300)), Triggers.onTimeAndLate(), ofMillis(130), false);
        PaneAndIds report = new PaneAndIds(scenario.trigger());
        int events = 20_050;
        try (WindowRig<String> flink = new WindowRig<>(scenario.onFlink().aggregate(new ListIds(), report)).start();
                WindowRig<String> fast = new WindowRig<>(scenario.onSash().aggregate(new ListIds(), report)).start()) {
            for (int id = 1; id <= events; id++) {
                int delay = random.nextInt(50) == 0 && id < events - 50 ? random.nextInt(1200) : 0;
                Tag event = new Tag("k" + random.nextInt(3), id - delay, id);
                flink.event(event, event.time);
                fast.event(event, event.time);
                flink.watermark(id - 1);
                fast.watermarkThroughCombiner(id - 1);
            }
            assertThat(fast.watermarksSent()).hasSizeLessThan(events * 3 / 5).doesNotContain(events - 1L);

            fast.wallClock(100);
            assertThat(fast.watermarksSent()).isSorted().endsWith(events - 1L);
            assertSameOutput(flink, fast, scenario, "when the hold has ended");
        }
    }

    /** In 0.1.0, sessions ran on Flink's operator. A trigger that looks at records still puts them there. */
    @Property(tries = 25, seed = "11", shrinking = ShrinkingMode.OFF)
    void sessionsThatFlinksOperatorSaved(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Scenario scenario = Scenario.ofSessions(random);
        boolean onHeap = random.nextInt(8) > 0;
        Supplier<StateBackend> backend = () -> onHeap ? new HashMapStateBackend() : rocksDb();
        PaneTrigger<Object> slow = scenario.trigger().orWhen(event -> false);
        try (WindowRig<String> flink = new WindowRig<>(scenario.onFlink()
                                .aggregate(new ListIds(), new ContextReport(scenario.trigger(), true, true)))
                        .start();
                WindowRig<String> before = new WindowRig<>(Sash.window(Tag.stream(false), Tag::key, scenario.windows())
                                .trigger(slow)
                                .allowedLateness(scenario.lateness())
                                .sideOutputLateData(LATE)
                                .aggregate(new ListIds(), new ContextReport(slow, true, true)))
                        .start(2, backend.get(), WindowRig.Saved.NOTHING);
                WindowRig<String> after = new WindowRig<>(scenario.onSash()
                        .aggregate(new ListIds(), new ContextReport(scenario.trigger(), true, true)))) {
            Script script = new Script(random, scenario.sample(), false, flink, before, backend);
            int upgrade = 1 + random.nextInt(Script.STEPS - 1);
            for (int step = 0; step < Script.STEPS; step++) {
                if (step == upgrade) {
                    script.goOnWith(after);
                }
                script.step(step);
                assertSameOutput(flink, script.fast, scenario, "step " + step + ", upgraded at " + upgrade);
            }
            flink.watermark(Long.MAX_VALUE);
            after.watermark(Long.MAX_VALUE);
            assertSameOutput(flink, after, scenario, "at the end");
            WindowRig.Saved saved = after.stop();
            assertThatThrownBy(() -> before.start(1, backend.get(), saved))
                    .hasStackTraceContaining("on the fast path] and cannot be restored");
        }
    }

    @Property(tries = 30, seed = "7", shrinking = ShrinkingMode.OFF)
    void reduce(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Scenario scenario = Scenario.of(random, false);
        // Flink's operator keeps one event object in all its sliding windows, so only the fast side may change it.
        ReduceFunction<Tag> intoNew = (a, b) -> new Tag(a.key, Math.max(a.time, b.time), a.id + b.id);
        ReduceFunction<Tag> intoFirst = (a, b) -> {
            a.time = Math.max(a.time, b.time);
            a.id += b.id;
            return a;
        };
        compare(
                scenario,
                random,
                HashMapStateBackend::new,
                true,
                scenario.onFlink().reduce(intoNew, new WindowAndTag()),
                scenario.onSash().reduce(intoFirst, new WindowAndTag()));
    }

    @Property(tries = 30, seed = "8", shrinking = ShrinkingMode.OFF)
    void windowAll(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Scenario scenario = Scenario.of(random, false);
        compare(
                scenario,
                random,
                HashMapStateBackend::new,
                true,
                Tag.stream(scenario.reuse())
                        .windowAll(scenario.windows())
                        .trigger(scenario.trigger())
                        .allowedLateness(scenario.lateness())
                        .sideOutputLateData(LATE)
                        .aggregate(new ListIds(), new WindowAndIds()),
                Sash.windowAll(Tag.stream(scenario.reuse()), scenario.windows())
                        .trigger(scenario.trigger())
                        .allowedLateness(scenario.lateness())
                        .sideOutputLateData(LATE)
                        .requireFastPath()
                        .aggregate(new ListIds(), new WindowAndIds()));
    }

    /** One subtask falls behind, so an unaligned checkpoint holds input that the other's watermark has passed. */
    @Property(tries = 40, seed = "9", shrinking = ShrinkingMode.OFF)
    void afterAnUnalignedCheckpointAtAnotherParallelism(@ForAll long seed, @ForAll boolean onFastPath)
            throws Exception {
        Random random = new Random(seed);
        WindowAssigner<Object, TimeWindow> windows = random.nextBoolean()
                ? Windows.sliding(ofMillis(10L * (1 + random.nextInt(5))), ofMillis(10))
                : Windows.sessions(ofMillis(6));
        PaneTrigger<Object> trigger = onFastPath ? Triggers.onTimeAndLate() : Triggers.when(event -> false);
        Supplier<StateBackend> backend = () -> random.nextInt(10) == 0 ? rocksDb() : new HashMapStateBackend();
        try (WindowRig<String> flink = new WindowRig<>(Tag.stream(false)
                                .keyBy(Tag::key)
                                .window(windows)
                                .trigger(trigger)
                                .sideOutputLateData(LATE)
                                .aggregate(new ListIds(), new PaneAndIds(trigger)))
                        .start();
                WindowRig<String> sash = new WindowRig<>(Sash.window(Tag.stream(false), Tag::key, windows)
                        .trigger(trigger)
                        .sideOutputLateData(LATE)
                        .aggregate(new ListIds(), new PaneAndIds(trigger)))) {
            StateBackend same = backend.get();
            int parallelism = 2;
            sash.combiningRightAfterPauses().start(parallelism, same, WindowRig.Saved.NOTHING);
            List<String> rows = new ArrayList<>();
            List<Tag> late = new ArrayList<>();
            for (int time = 0; time < 800; time++) {
                Tag event = new Tag("k" + time % 8, time, time);
                flink.event(event, time);
                sash.event(event, time);
                if (time % 7 == 0) {
                    flink.watermark(time - 1);
                    sash.watermark(time - 1);
                }
                if (time % 200 == 100) {
                    sash.slowDown(random.nextInt(parallelism));
                } else if (time % 200 == 199) {
                    rows.addAll(sash.rows());
                    late.addAll(sash.side(LATE));
                    parallelism = 1 + random.nextInt(3);
                    sash.restoreUnaligned(parallelism, same);
                    // Before any new watermark, these must not open their windows again.
                    for (int key = 0; key < 8; key++) {
                        Tag old = new Tag("k" + key, time - 190, -time);
                        flink.event(old, old.time);
                        sash.event(old, old.time);
                    }
                }
            }
            flink.watermark(Long.MAX_VALUE);
            sash.watermark(Long.MAX_VALUE);
            rows.addAll(sash.rows());
            late.addAll(sash.side(LATE));

            assertThat(sorted(rows)).isEqualTo(sorted(flink.rows()));
            assertThat(sorted(late)).hasSize(32).isEqualTo(sorted(flink.side(LATE)));
            if (same instanceof HashMapStateBackend) {
                assertThat(sash.footprint()).isZero();
            }
        }
    }

    private static void compareAggregates(
            Scenario scenario, Random random, Supplier<StateBackend> backend, boolean canCountState) throws Exception {
        boolean statePerKey = random.nextBoolean();
        ContextReport report =
                new ContextReport(scenario.trigger(), statePerKey, scenario.windows() instanceof SessionWindows);
        compare(
                scenario,
                random,
                backend,
                canCountState && !statePerKey,
                scenario.onFlink().aggregate(new ListIds(), report),
                scenario.onSash().aggregate(new ListIds(), report));
    }

    private static void compare(
            Scenario scenario,
            Random random,
            Supplier<StateBackend> backend,
            boolean endsWithoutState,
            DataStream<String> onFlink,
            DataStream<String> onSash)
            throws Exception {
        try (WindowRig<String> flink = new WindowRig<>(onFlink).start();
                WindowRig<String> fast = new WindowRig<>(onSash)
                        .combiningRightAfterPauses()
                        .start(1 + random.nextInt(2), backend.get(), WindowRig.Saved.NOTHING)) {
            Script script = new Script(random, scenario.sample(), scenario.reuse(), flink, fast, backend);
            for (int step = 0; step < Script.STEPS; step++) {
                script.step(step);
                assertSameOutput(flink, fast, scenario, "step " + step);
            }
            flink.watermark(Long.MAX_VALUE);
            fast.watermark(Long.MAX_VALUE);
            assertSameOutput(flink, fast, scenario, "at the end");
            assertThat(fast.parcelsSent()).isPositive();
            if (endsWithoutState) {
                assertThat(fast.footprint()).as("%s", scenario).isZero();
                assertThat(flink.footprint()).as("%s", scenario).isZero();
            }
        }
    }

    private static void assertSameOutput(
            WindowRig<String> flink, WindowRig<String> fast, Scenario scenario, String when) {
        // Flink also calls an old event late that lies between windows.
        List<Tag> late = flink.side(LATE).stream()
                .filter(event -> !scenario.windows()
                        .assignWindows(event, event.time, null)
                        .isEmpty())
                .toList();
        assertThat(Stream.of(fast.rows(), fast.side(ContextReport.NOTES), fast.side(LATE))
                        .map(SameAsFlinkTest::sorted)
                        .toList())
                .as(() -> scenario + "; " + when)
                .isEqualTo(Stream.of(flink.rows(), flink.side(ContextReport.NOTES), late)
                        .map(SameAsFlinkTest::sorted)
                        .toList());
    }

    private static final class WindowAndTag extends ProcessWindowFunction<Tag, String, String, TimeWindow> {
        @Override
        public void process(String key, Context context, Iterable<Tag> reduced, Collector<String> out) {
            out.collect(context.window() + " " + reduced);
        }
    }

    private static final class WindowAndIds extends ProcessAllWindowFunction<String, String, TimeWindow> {
        @Override
        public void process(Context context, Iterable<String> ids, Collector<String> out) {
            out.collect(context.window() + " " + ids);
        }
    }

    private static final class PaneAndIds extends PaneFunction<String, String, String> {
        PaneAndIds(PaneTrigger<?> trigger) {
            super(trigger);
        }

        @Override
        protected void process(String key, Pane pane, Context context, Iterable<String> ids, Collector<String> out) {
            out.collect(key + " " + context.window() + " " + pane.timing() + " " + pane.revision() + " "
                    + sorted(pane.superseded()) + " " + ids);
        }
    }

    private static List<String> sorted(List<?> values) {
        return values.stream().map(String::valueOf).sorted().toList();
    }

    /** By name, because its package differs between Flink's versions. */
    static StateBackend rocksDb() {
        Configuration config = new Configuration().set(StateBackendOptions.STATE_BACKEND, "rocksdb");
        return assertDoesNotThrow(() ->
                StateBackendLoader.loadStateBackendFromConfig(config, SameAsFlinkTest.class.getClassLoader(), null));
    }
}
