package dev.sash.app.watermark;

import static dev.sash.app.watermark.Simulation.MINUTE;
import static dev.sash.app.watermark.Simulation.NONE;
import static dev.sash.app.watermark.Simulation.PAST;
import static dev.sash.app.watermark.Simulation.SECOND;
import static dev.sash.app.watermark.Simulation.YEAR;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two partitions, 5s of disorder, idle after 30s. */
class InputClockTest {
    private Simulation input = new Simulation(2);

    @ParameterizedTest
    @CsvSource({"15s, 5000", "1h, 36000", "1d, 600000"})
    void theDefaultDisorderIsAHundredthOfTheSlideWithinBounds(String size, long disorder) {
        assertThat(TimePolicy.defaultDisorder(Simulation.tumbling(size), 0)).isEqualTo(disorder);
    }

    @Test
    void theSlowestPartitionSetsTheWatermarkAndTheFurthestOnceAllAreIdle() {
        input.good(0, PAST + MINUTE);
        input.good(1, PAST + 20 * SECOND);
        input.pass(29 * SECOND);
        assertThat(input.followed()).isEqualTo(PAST + 20 * SECOND);
        assertThat(input.notes)
                .singleElement()
                .asString()
                .contains(
                        "watermark is at 2019-03-01T00:00:15Z, held back by partition 1, which is at 2019-03-01T00:00:20Z",
                        "closes with an event at or after 2019-03-01T00:00:25Z");

        input.pass(2 * SECOND);
        assertThat(input.followed()).isEqualTo(PAST + MINUTE);
    }

    @ParameterizedTest
    @CsvSource({"none", "1970", "future"})
    void aPartitionWhoseClockDoesNotMoveHoldsTheOtherUntilItIsIdle(String times) {
        for (int i = 0; i < 32; i++) {
            if (i == 29) {
                assertThat(input.followed()).isLessThan(PAST);
            }
            if (!times.equals("none")) {
                input.wrong(1, times.equals("1970") ? 0 : input.now + YEAR);
            }
            input.good(0, input.now);
            input.pass(SECOND);
        }
        assertThat(input.followed()).isEqualTo(input.now - SECOND);
    }

    @Test
    void aPartitionThatEndsFarAheadIsNotFollowedIfTheOtherWentOn() {
        input.wrong(1, PAST + 5 * YEAR);
        for (int i = 0; i < 10; i++) {
            input.good(0, PAST + i * SECOND);
            input.pass(SECOND);
        }
        input.pass(2 * MINUTE);
        assertThat(input.followed()).isEqualTo(PAST + 9 * SECOND);
    }

    @Test
    void aPartitionYearsAheadIsNotFollowedIfTheBusiestWasWrittenAfterIt() {
        input.wrong(1, PAST + 5 * YEAR);
        input.pass(Simulation.TICK);
        input.good(0, PAST);
        input.good(0, PAST + SECOND);
        input.pass(2 * MINUTE);
        assertThat(input.followed()).isEqualTo(PAST + SECOND);
    }

    @Test
    void theLastPartitionToBeIdleIsNotFollowedForThatAlone() {
        InputClock clock = new InputClock(Simulation.policy(0, TimePolicy.NEVER, false));
        InputClock.Partition idle = new InputClock.Partition("", at(PAST), MINUTE, MINUTE, 20 * SECOND, 600);
        InputClock.Partition readLast = new InputClock.Partition("", at(PAST + MINUTE), 0, 0, 10 * SECOND, 8);

        assertThat(clock.read(List.of(idle, readLast), Simulation.START).watermark())
                .isEqualTo(PAST);
    }

    @Test
    void anIdlePartitionHoldsTheWatermarkWhereTheOthersWereWhenItWasLastChecked() {
        InputClock clock = new InputClock(Simulation.policy(0, TimePolicy.NEVER, false));
        List<InputClock.Partition> partitions = List.of(
                new InputClock.Partition("", at(PAST), MINUTE, MINUTE, 0, 8),
                new InputClock.Partition("", at(PAST + MINUTE), 0, 0, 0, 600));

        assertThat(clock.read(partitions, NONE, Simulation.START).watermark()).isEqualTo(PAST);
        assertThat(clock.read(partitions, PAST + SECOND, Simulation.START).watermark())
                .isEqualTo(PAST + SECOND);
        assertThat(clock.read(partitions, PAST + MINUTE, Simulation.START).watermark())
                .isEqualTo(PAST + MINUTE);
    }

    private static PartitionClock.Status at(long watermark) {
        return new PartitionClock.Status(watermark, watermark, 1, 1, NONE, null, null);
    }

    @Test
    void theFirstPartitionOfAQuietTopicToWakeWaitsForTheOther() {
        input.pass(MINUTE);
        input.good(0, PAST);
        input.pass(29 * SECOND);
        assertThat(input.followed()).isEqualTo(NONE);
        input.pass(2 * SECOND);
        assertThat(input.followed()).isEqualTo(PAST);
    }

    @Test
    void closeAfterClosesTheLastWindowAndNoLaterOne() {
        input = new Simulation(2, Simulation.policy(5 * SECOND, 10 * SECOND, false));
        input.good(0, PAST + 61 * SECOND);
        input.good(0, PAST);
        input.wrong(0, input.now + YEAR);
        input.pass(9 * SECOND);
        assertThat(input.watermark).isEqualTo(NONE);
        input.pass(2 * SECOND);
        assertThat(input.watermark).isEqualTo(PAST + 70 * SECOND - 1);
    }

    @Test
    void eventsAheadOfTheWallClockAreNoSilence() {
        input = new Simulation(1, Simulation.policy(5 * SECOND, 2 * SECOND, false));
        for (int i = 0; i < 30; i++) {
            input.good(input.now + 2 * SECOND);
            input.pass(SECOND);
        }
        assertThat(input.late).isZero();
    }
}
