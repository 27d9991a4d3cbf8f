package dev.sash.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.time.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.threeten.extra.Days;
import org.threeten.extra.Hours;
import org.threeten.extra.Months;
import org.threeten.extra.PeriodDuration;
import org.threeten.extra.Weeks;
import org.threeten.extra.Years;

class AmountTest {
    @ParameterizedTest
    @CsvSource({
        "15s, 0, 15000, 15s",
        "5h30m, 0, 19800000, 5h30m",
        "-5h30m, 0, -19800000, -5h30m",
        "+8h, 0, 28800000, 8h",
        "1.5h, 0, 5400000, 1h30m",
        "24h, 0, 86400000, 1d",
        "1600ms, 0, 1600, 1s600ms",
        "2w, 0, 1209600000, 2w",
        "14d, 0, 1209600000, 14d",
        "1q, 3, 0, 3mo",
        "1y6mo2d, 18, 172800000, 1y6mo2d",
        "PT15S, 0, 15000, 15s",
        "PT-8H, 0, -28800000, -8h",
        "-PT0.5S, 0, -500, -500ms",
        "P1M, 1, 0, 1mo",
        "P1DT1M, 0, 86460000, 1d1m",
        "P1W, 0, 604800000, 1w",
        "0, 0, 0, 0s"
    })
    void readsAndSpells(String text, long months, long millis, String plainly) {
        Amount amount = Amount.parse(text);
        assertThat(amount.months()).isEqualTo(months);
        assertThat(amount.millis()).isEqualTo(millis);
        assertThat(amount.spelledPlainly()).hasToString(plainly);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "15", "s", "1x", "1M", "1h-5m", "--1h", "0.5ms", "1.5mo", "P", "PT", "20000y", "1e9s"})
    void refusesAndQuotes(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Amount.parse(text))
                .withMessageContaining("'" + text + "'");
    }

    @Test
    void takesAnyTemporalAmount() {
        assertThat(Amount.of(Hours.of(-8))).isEqualTo(Amount.parse("-8h")).hasToString("-8h");
        assertThat(Amount.of(Duration.ofMillis(-1500))).isEqualTo(Amount.parse("-1500ms"));
        assertThat(Amount.of(Months.of(3))).isEqualTo(Amount.parse("1q"));
        assertThat(Amount.of(Years.of(2))).isEqualTo(Amount.parse("24mo"));
        assertThat(Amount.of(PeriodDuration.of(Period.of(0, 1, 2), Duration.ofHours(3))))
                .isEqualTo(Amount.parse("1mo2d3h"));
        assertThatIllegalArgumentException().isThrownBy(() -> Amount.of(Duration.ofNanos(1)));
    }

    @Test
    void onlyWeeksAndPeriodsOfWholeWeeksAreWeeks() {
        assertThat(Amount.of(Period.ofWeeks(1)).inWeeks()).isTrue();
        assertThat(Amount.of(Weeks.of(2)).inWeeks()).isTrue();
        assertThat(Amount.of(Duration.ofDays(7)).inWeeks()).isFalse();
        assertThat(Amount.of(Days.of(7)).inWeeks()).isFalse();
        assertThat(Amount.of(Period.ofDays(8)).inWeeks()).isFalse();
    }
}
