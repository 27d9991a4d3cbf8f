package dev.sash.app.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.display.Decimals;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedTest {
    @ParameterizedTest
    @ValueSource(strings = {"0", "-0.50", "99999999999999999", "-99999999999999999", "0.00000000000000001"})
    void keepsEveryDigit(BigDecimal number) {
        assertThat(PackedDecimal.unpack(PackedDecimal.of(number))).isEqualTo(number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"100000000000000000", "-100000000000000000", "0.000000000000000001", "1e3", "1e-400"})
    void declinesWhatDoesNotFit(BigDecimal number) {
        assertThat(PackedDecimal.of(number)).isEqualTo(PackedDecimal.NONE);
    }

    @Test
    void comparesAsBigDecimalDoes() {
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            long a = any(random);
            long b = any(random);
            assertThat(Integer.signum(PackedDecimal.compare(a, b)))
                    .isEqualTo(PackedDecimal.unpack(a).compareTo(PackedDecimal.unpack(b)));
        }
    }

    private static long any(Random random) {
        long size = Decimals.tenTo(random.nextInt(PackedDecimal.DIGITS));
        long units = random.nextBoolean() ? size * random.nextInt(-2, 3) : random.nextLong(-9 * size, 9 * size);
        return PackedDecimal.of(units, random.nextInt(PackedDecimal.DIGITS + 1));
    }
}
