package dev.sash.app.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.model.Decoded;
import dev.sash.time.Amount;
import dev.sash.time.WindowDefinition;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One-minute windows, 5s of disorder, idle after 30s. */
class InputClockTest {
    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;
    private static final long DAY = 24 * HOUR;
    private static final long NOW = Instant.parse("2026-06-01T12:00:00Z").toEpochMilli();
    private static final long PAST = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
    private static final long YEAR_2099 = Instant.parse("2099-01-01T00:00:00Z").toEpochMilli();
    private static final long BUSY = 0;
    private static final long IDLE = 30 * SECOND;

    private TimePolicy policy = closingAfter(TimePolicy.NEVER);
    private InputClock clock = new InputClock(policy);
    private int partitions;

    private static WindowDefinition tumbling(String size) {
        return WindowDefinition.sliding(Amount.parse(size), Amount.parse(size));
    }

    private static TimePolicy closingAfter(long quiet) {
        return new TimePolicy(5 * SECOND, IDLE, quiet, false, tumbling("1m"), 0, ZoneOffset.UTC);
    }

    private Standing partition(long quiet, long... times) {
        Newest newest = new Newest();
        LongStream.of(times).forEach(time -> newest.see(time, NOW, policy));
        return new Standing("partition " + partitions++, newest, quiet);
    }

    /** The event time that the watermark follows. */
    private long followed(Standing... all) {
        long watermark = new InputClock(policy).read(List.of(all), NOW).watermark();
        return watermark == Decoded.NO_TIME ? watermark : watermark + 1 + 5 * SECOND;
    }

    private static long[] joined(long[] first, long from, long step, int count) {
        return LongStream.concat(
                        LongStream.of(first), LongStream.range(0, count).map(i -> from + i * step))
                .toArray();
    }

    @ParameterizedTest
    @CsvSource({"15s, 5000", "1h, 36000", "1d, 600000"})
    void theDefaultDisorderIsAHundredthOfTheSlideWithinBounds(String size, long disorder) {
        assertThat(TimePolicy.defaultDisorder(tumbling(size), 0)).isEqualTo(disorder);
    }

    @Test
    void theSlowestBusyPartitionSetsTheWatermark() {
        assertThat(followed(
                        partition(BUSY, PAST, PAST + 9 * SECOND),
                        partition(BUSY, PAST, PAST + MINUTE),
                        partition(IDLE, PAST, PAST + SECOND),
                        partition(IDLE)))
                .isEqualTo(PAST + 9 * SECOND);
    }

    @Test
    void aPartitionThatHasNotSpokenHoldsTheOthersUntilItIsIdle() {
        assertThat(followed(partition(BUSY, PAST, PAST + MINUTE), partition(IDLE - 1)))
                .isEqualTo(Decoded.NO_TIME);
    }

    @Test
    void theFurthestSetsItOnceAllAreIdle() {
        assertThat(followed(partition(IDLE, PAST, PAST + SECOND), partition(IDLE, PAST, PAST + MINUTE)))
                .isEqualTo(PAST + MINUTE);
    }

    @Test
    void theFirstPartitionOfAQuietTopicToWakeWaitsForTheOthers() {
        clock.read(List.of(partition(IDLE), partition(IDLE)), NOW);
        List<Standing> woken = List.of(partition(BUSY, PAST, PAST + MINUTE), partition(2 * IDLE));

        assertThat(clock.read(woken, NOW).watermark()).isEqualTo(Decoded.NO_TIME);
        assertThat(clock.read(woken, NOW + IDLE).watermark()).isEqualTo(PAST + 55 * SECOND - 1);
    }

    @ParameterizedTest
    @ValueSource(longs = {DAY, 30 * DAY, 73 * 365 * DAY})
    void oneWildTimeIsNotFollowedWhereverItComes(long ahead) {
        for (long start : new long[] {PAST, NOW - MINUTE}) {
            for (long quiet : new long[] {BUSY, IDLE}) {
                long wild = start + ahead;
                long last = start + SECOND;
                assertThat(followed(partition(quiet, wild, start, last))).isEqualTo(last);
                assertThat(followed(partition(quiet, start, wild, last))).isEqualTo(last);
                assertThat(followed(partition(quiet, start, last, wild))).isEqualTo(last);
                assertThat(followed(partition(quiet, start, last), partition(IDLE, wild)))
                        .isEqualTo(last);
            }
        }
    }

    @Test
    void aClockTenMinutesFastIsNotFollowedInALiveStream() {
        assertThat(followed(partition(10 * SECOND, NOW - SECOND, NOW, NOW + 10 * MINUTE)))
                .isEqualTo(NOW);
    }

    @Test
    void aWholeBatchFromTheFutureIsNotFollowed() {
        assertThat(followed(partition(IDLE, joined(new long[] {NOW - SECOND, NOW}, YEAR_2099, SECOND, 500))))
                .isEqualTo(NOW);
    }

    @Test
    void aRealGapIsFollowedOnceARunOfEventsOrSilenceConfirmsIt() {
        long[] before = {PAST, PAST + SECOND};
        long after = PAST + 100 * DAY;

        assertThat(followed(partition(BUSY, joined(before, after, SECOND, 7)))).isEqualTo(PAST + SECOND);
        assertThat(followed(partition(BUSY, joined(before, after, SECOND, 8)))).isEqualTo(after + 7 * SECOND);
        assertThat(followed(partition(5 * SECOND, joined(before, after, SECOND, 2))))
                .isEqualTo(after + SECOND);
    }

    @Test
    void aLoneLeapIsFollowedIfTheWallClockOrAnotherPartitionAgrees() {
        assertThat(followed(partition(5 * SECOND, PAST, PAST, NOW - SECOND))).isEqualTo(NOW - SECOND);
        assertThat(followed(partition(5 * SECOND, PAST, PAST, PAST + HOUR))).isEqualTo(PAST + HOUR);
        assertThat(followed(partition(IDLE, PAST, PAST, PAST + DAY), partition(IDLE, PAST, PAST, PAST + DAY)))
                .isEqualTo(PAST + DAY);
    }

    @Test
    void sparseDataMovesTheWatermarkToo() {
        assertThat(followed(partition(BUSY, joined(new long[0], PAST, DAY, 100))))
                .isEqualTo(PAST + 92 * DAY);
        assertThat(followed(partition(IDLE, joined(new long[0], PAST, DAY, 100))))
                .isEqualTo(PAST + 99 * DAY);
    }

    @Test
    void aPartitionAMonthInTheFutureDoesNotCloseTheWindowsOfIdleOnes() {
        assertThat(followed(
                        partition(BUSY, joined(new long[0], NOW + 30 * DAY, SECOND, 20)),
                        partition(IDLE, NOW - SECOND, NOW)))
                .isEqualTo(NOW);
    }

    @Test
    void closeAfterClosesTheLastWindowAndNoLaterOne() {
        policy = closingAfter(10 * SECOND);
        clock = new InputClock(policy);
        long[] times = {PAST, PAST + 61 * SECOND, YEAR_2099};

        assertThat(followed(partition(10 * SECOND, times), partition(9 * SECOND)))
                .isEqualTo(Decoded.NO_TIME);
        assertThat(clock.read(List.of(partition(10 * SECOND, times), partition(10 * SECOND)), NOW)
                        .watermark())
                .isEqualTo(PAST + 2 * MINUTE - 1);
    }

    @Test
    void eventsThatAreAllHoursAheadAreFollowedWithAHint() {
        List<Standing> ahead = List.of(partition(BUSY, joined(new long[0], NOW + 8 * HOUR, SECOND, 20)));
        Advice advice = new Advice(policy, clock, NOW);

        assertThat(followed(ahead.get(0))).isEqualTo(NOW + 8 * HOUR + 19 * SECOND);
        assertThat(advise(advice, ahead, NOW).orElseThrow()).contains("8.0 hours", "--input-zone");
        assertThat(advise(advice, ahead, NOW + 1)).isEmpty();
    }

    @Test
    void aWaitIsExplainedOnce() {
        List<Standing> waiting =
                List.of(partition(BUSY, PAST, PAST + 10 * MINUTE), partition(SECOND, PAST, PAST + 20 * SECOND));
        Advice advice = new Advice(policy, clock, NOW);

        assertThat(advise(advice, waiting, NOW)).isEmpty();
        assertThat(advise(advice, waiting, NOW + 10 * SECOND).orElseThrow())
                .contains(
                        "watermark is at 2024-01-01T00:00:15Z, held back by partition 1",
                        "closes with an event at or after 2024-01-01T00:01:05Z");
        assertThat(advise(advice, waiting, NOW + 11 * SECOND)).isEmpty();
    }

    private Optional<String> advise(Advice advice, List<Standing> all, long now) {
        return advice.on(clock.read(all, now), all, now);
    }
}
