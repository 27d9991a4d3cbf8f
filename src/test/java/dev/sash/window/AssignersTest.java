package dev.sash.window;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.Windows;
import java.time.DayOfWeek;
import java.time.Period;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner.WindowAssignerContext;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.junit.jupiter.api.Test;
import org.threeten.extra.Hours;
import org.threeten.extra.Seconds;

class AssignersTest {
    @Property(tries = 500, seed = "1547718199")
    void equalFlinksOwnWhereItAcceptsTheOffset(@ForAll long seed) {
        Random random = new Random(seed);
        long slide = 1 + random.nextLong(random.nextBoolean() ? 50 : 200_000_000);
        long size = random.nextBoolean() ? slide * (1 + random.nextInt(9)) : 1 + random.nextLong(9 * slide);
        long offset = random.nextLong(1 - slide, slide);
        GridWindows tumbling = Windows.tumbling(ofMillis(slide)).withOffset(ofMillis(offset));
        GridWindows sliding = Windows.sliding(ofMillis(size), ofMillis(slide)).withOffset(ofMillis(offset));
        long around = random.nextLong(-4_000_000_000_000L, 4_000_000_000_000L);
        for (int i = 0; i < 30; i++) {
            long time = around + random.nextLong(3 * slide);
            assertSame(tumbling, TumblingEventTimeWindows.of(ofMillis(slide), ofMillis(offset)), time);
            assertSame(sliding, SlidingEventTimeWindows.of(ofMillis(size), ofMillis(slide), ofMillis(offset)), time);
            assertSame(
                    sliding.inProcessingTime(),
                    SlidingProcessingTimeWindows.of(ofMillis(size), ofMillis(slide), ofMillis(offset)),
                    time);
        }
    }

    @Test
    void takesAnOffsetThatFlinkRefuses() {
        GridWindows lesson = Windows.sliding(Seconds.of(15), Seconds.of(5)).withOffset(Hours.of(-8));
        assertThat(assign(lesson, 1_547_718_199_000L))
                .extracting(TimeWindow::getStart)
                .containsExactly(1_547_718_185_000L, 1_547_718_190_000L, 1_547_718_195_000L);
    }

    @Test
    void printsEverySetting() {
        GridWindows weeks = Windows.tumbling(Period.ofWeeks(2))
                .withOffset(Hours.of(6))
                .in(ZoneId.of("Europe/Berlin"))
                .withWeekStart(DayOfWeek.SUNDAY);
        assertThat(weeks).hasToString("tumbling 2w, offset 6h, zone Europe/Berlin, weeks from sunday, event time");
        assertThat(Windows.sessions(Seconds.of(90))
                        .cutAt(Windows.tumbling(Period.ofDays(1)))
                        .inProcessingTime())
                .hasToString("sessions with a gap of 1m30s, cut at tumbling 1d, offset 0s, zone UTC, processing time");
    }

    @Test
    void explainsAMissingTimestamp() {
        assertThatThrownBy(() -> assign(Windows.tumbling(Seconds.of(5)), Long.MIN_VALUE))
                .hasMessageContaining("WatermarkStrategy");
    }

    private static void assertSame(GridWindows ours, WindowAssigner<Object, TimeWindow> flinks, long time) {
        assertThat(assign(ours, time))
                .as("%s at %d", ours, time)
                .containsExactlyInAnyOrderElementsOf(assign(flinks, time));
        assertThat(ours.getDefaultTrigger()).hasSameClassAs(flinks.getDefaultTrigger());
    }

    private static Collection<TimeWindow> assign(WindowAssigner<Object, TimeWindow> assigner, long time) {
        return assigner.assignWindows("event", assigner.isEventTime() ? time : 0, new WindowAssignerContext() {
            @Override
            public long getCurrentProcessingTime() {
                return assigner.isEventTime() ? 0 : time;
            }
        });
    }
}
