package dev.sash.app.run.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointPaceTest {
    private final CheckpointPace pace = new CheckpointPace();

    @Test
    void theFirstRowsGetOneCheckpointAtOnce() {
        assertThat(pace.takeIfDue(0)).isFalse();
        pace.rowsAfter(Long.MAX_VALUE);
        assertThat(pace.takeIfDue(0)).isTrue();
        assertThat(pace.takeIfDue(0)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"10, 500", "125, 500", "160, 640", "1200, 4800"})
    void aSlowCheckpointPutsOffTheNext(long duration, long next) {
        pace.started(7, 0);
        pace.rowsAfter(7);
        assertThat(pace.delay(duration)).isEmpty();
        pace.ended(7, duration);

        assertThat(pace.delay(duration)).hasValue(next - duration);
        assertThat(pace.takeIfDue(next - 1)).isFalse();
        assertThat(pace.takeIfDue(next)).isTrue();
    }

    @Test
    void rowsThatACheckpointHasTakenAlongNeedNoOther() {
        pace.rowsAfter(6);
        pace.started(7, 0);
        pace.rowsAfter(6);
        pace.ended(7, 10);

        assertThat(pace.delay(60_000)).isEmpty();
    }
}
