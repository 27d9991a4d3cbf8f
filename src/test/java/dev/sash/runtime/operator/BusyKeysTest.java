package dev.sash.runtime.operator;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.Sash;
import dev.sash.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The combiner starts a slice with the keys of an earlier one, if those were busy. */
class BusyKeysTest {
    private static final AtomicInteger CREATED = new AtomicInteger();
    private static final int EVENTS_PER_KEY = 10;

    @Test
    void aKeyHasRowsOnlyForItsOwnEventsAsKeysComeAndGo() throws Exception {
        Random random = new Random(1);
        try (WindowRig<String> rig = new WindowRig<>(
                        Sash.window(Tag.stream(true), Tag::key, Windows.tumbling(ofSeconds(1)))
                                .aggregate(new ListIds()))
                .start()) {
            int id = 0;
            for (int second = 0; second < 40; second++) {
                List<String> expected = new ArrayList<>();
                for (int key = second; key < second + 20; key += 1 + random.nextInt(5) / 4) {
                    List<Integer> ids =
                            IntStream.range(id, id + EVENTS_PER_KEY).boxed().toList();
                    id += EVENTS_PER_KEY;
                    expected.add(ids.toString());
                    for (int each : ids) {
                        rig.event(new Tag("k" + key, 0, each), second * 1000L);
                    }
                }
                rig.watermark(second * 1000L + 999);
                assertThat(rig.rows()).containsExactlyInAnyOrderElementsOf(expected);
            }
            assertThat(rig.footprint()).isZero();
        }
    }

    @Test
    void keysThatHaveGoneStopCostingAccumulators() throws Exception {
        try (WindowRig<Long> rig = new WindowRig<>(
                        Sash.window(Tag.stream(true), Tag::key, Windows.tumbling(ofSeconds(1)))
                                .aggregate(new CountCreations()))
                .start()) {
            int most = 0;
            for (int second = 0; second < 50; second++) {
                CREATED.set(0);
                for (int event = 0; event < 20 * EVENTS_PER_KEY; event++) {
                    rig.event(new Tag("k" + (4 * second + event % 20), 0, 0), second * 1000L);
                }
                rig.watermark(second * 1000L + 999);
                assertThat(rig.rows()).hasSize(20).containsOnly((long) EVENTS_PER_KEY);
                // The first second has the trial of the merge.
                most = second == 0 ? 0 : Math.max(most, CREATED.get());
            }
            assertThat(most).isBetween(21, 2 * 20);
        }
    }

    private static final class CountCreations extends FastPathTest.Count {
        private static final long serialVersionUID = 1L;

        @Override
        public Long createAccumulator() {
            CREATED.incrementAndGet();
            return 0L;
        }
    }
}
