package dev.sash.app.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistogramTest {
    @ParameterizedTest
    @CsvSource({"1, 4000, 1", "1, 30000, 10", "100000, 30000, 1000000", "250, 20000, 10000", "1000, 500000, 1000000"})
    void theBinsAreTheNarrowestThatAreFewEnough(long step, int steps, long width) {
        long[] values =
                new Random(1).longs(20_000, 0, steps).map(value -> value * step).toArray();

        Histogram histogram = Histogram.EMPTY.plus(Histogram.of(values, values.length));

        assertThat(histogram.width()).isEqualTo(width);
        assertThat(histogram.bins())
                .isEqualTo(Arrays.stream(values)
                        .map(value -> value / width * width)
                        .distinct()
                        .sorted()
                        .toArray());
        assertThat(Arrays.stream(histogram.counts()).sum()).isEqualTo(values.length);
    }
}
