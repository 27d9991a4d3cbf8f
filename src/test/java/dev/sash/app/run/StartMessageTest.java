package dev.sash.app.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.Windows;
import dev.sash.time.Amount;
import dev.sash.time.WindowDefinition;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartMessageTest {
    private static final Instant SUMMER = Instant.parse("2024-07-01T00:00:00Z");

    private static WindowDefinition grid(Amount size, Amount slide, Amount offset, ZoneId zone) {
        return WindowDefinition.sliding(size, slide).withOffset(offset).in(zone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            15s | 5s  | -8h | Z             | at 00:00:00, 00:00:05, 00:00:10 and so on (UTC)
            1d  | 1d  | -8h | Asia/Shanghai | at 16:00 (Asia/Shanghai)
            6h  | 6h  | 1h  | Europe/Paris  | at 01:00, 07:00, 13:00, 19:00 (Europe/Paris)
            1w  | 1w  | 0s  | Z             | on Mondays at 00:00 (UTC)
            7d  | 7d  | 0s  | Z             | on Thursdays at 00:00 (UTC)
            1y  | 1y  | 3mo | Asia/Tokyo    | on 1 April at 00:00 (Asia/Tokyo)
            1mo | 1mo | 24d | Z             | on 25 January, 25 February, 25 March and so on at 00:00 (UTC)
            5h  | 5h  | 1h  | Z             | every 5h, counted from Thursday 1970-01-01 at 01:00 (UTC)
            """)
    void saysWhereWindowsBegin(Amount size, Amount slide, Amount offset, ZoneId zone, String where) {
        assertThat(StartMessage.line(
                        grid(size, slide, offset, zone), null, zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()))
                .isEqualTo("Windows of " + size + " start " + where + ".");
    }

    @Test
    void countsFromTheOrigin() {
        WindowDefinition fortnights = Windows.tumbling(Period.ofWeeks(2))
                .startingAt(LocalDate.of(2025, 1, 5))
                .definition();
        assertThat(StartMessage.line(fortnights, null, "UTC")).contains("counted from Sunday 2025-01-05");
    }

    @Test
    void saysWhereSessionsAreCut() {
        Amount day = Amount.parse("1d");
        ZoneId zone = ZoneId.of("Asia/Shanghai");
        assertThat(StartMessage.line(
                        grid(day, day, Amount.ZERO, zone),
                        Amount.parse("30m"),
                        zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()))
                .isEqualTo("Sessions start with their first event and end 30m after their last,"
                        + " or at 00:00 (Asia/Shanghai).");
    }

    @ParameterizedTest
    @CsvSource({
        "1d, -8h, Asia/Shanghai, 16:00",
        "1d, 5h, America/New_York, 05:00",
        "1d, -2h, Europe/Paris, 22:00",
        "1d, -8h, Z,",
        "1d, 6h, Asia/Shanghai,",
        "1h, -8h, Asia/Shanghai,",
        "1d, 0s, Europe/London,"
    })
    void warnsOfAnOffsetThatRepeatsTheZone(Amount size, Amount offset, ZoneId zone, String daysStart) {
        String warning = StartMessage.offsetWarning(grid(size, size, offset, zone), SUMMER);
        if (daysStart == null) {
            assertThat(warning).isNull();
        } else {
            assertThat(warning).contains("--offset " + offset, "days start at " + daysStart);
        }
    }
}
