package dev.sash.app.format.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.UnreadableException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternTimesTest {
    /** Its clock jumps by half an hour. */
    private static final ZoneId ZONE = ZoneId.of("Australia/Lord_Howe");

    private static final Instant BEFORE_THE_JUMP = Instant.parse("2024-10-05T12:00:00Z");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dd/MM/yyyy HH:mm:ss",
                "M/d/yy h:mm:ss.SSS a",
                "dd/MMM/yyyy:HH:mm:ss Z",
                "yyyyMMdd'T'HH:mm:ss,SSSSSSSSSXXX",
                "HH:mm dd.MM.yyyy VV",
                "kk:mm yyyy-MM-dd",
                "XXX yyyy-MM-dd HH:mm",
                "yyyy-MM-dd HH:mm:ss z",
                "yyyyMMddHHmmss",
                "yyMMddkkmm",
                "yyyyMMddHHmmssSSS",
                "yyyyMMdd'T'HHmmss.SS'Z'",
                "yyyy-MM-dd HH",
                "d MMMM yyyy"
            })
    void aTimeIsReadAlikeWhateverWasReadBefore(String pattern) {
        Random random = new Random(pattern.hashCode());
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        PatternTimes used = new PatternTimes(pattern, null);
        int readable = 0;
        for (int n = 0; n < 2000; n++) {
            Instant time = BEFORE_THE_JUMP.plusNanos(random.nextLong(6 * 3600_000_000_000L));
            char[] text = formatter.format(time.atZone(ZONE)).toCharArray();
            if (n % 2 == 0) {
                text[random.nextInt(text.length)] = "02469:. x".charAt(random.nextInt(9));
            }
            Cell cell = Cell.of("t", new String(text));

            Object expected = read(new PatternTimes(pattern, null), cell);

            assertThat(read(used, cell)).as(cell.toString()).isEqualTo(expected);
            readable += expected instanceof Instant ? 1 : 0;
        }
        assertThat(readable).isBetween(1000, 1999);
    }

    private static Object read(PatternTimes times, Cell cell) {
        try {
            return times.instant(cell, new WallClock(ZONE));
        } catch (UnreadableException e) {
            return e.getMessage();
        }
    }
}
