package dev.sash.app.parse;

import dev.sash.app.model.WrongCallException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times in the java.time pattern of {@code --time-format}. */
final class PatternTimes {
    private static final List<ChronoField> PARTS_OF_A_DAY = List.of(
            ChronoField.HOUR_OF_AMPM,
            ChronoField.AMPM_OF_DAY,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.SECOND_OF_MINUTE);

    private final String pattern;
    private final List<DateTimeFormatter> formatters;

    /** @param locale whose names of months are tried before the English ones */
    PatternTimes(String pattern, @Nullable Locale locale) {
        this.pattern = pattern;
        try {
            if (pattern.matches(".*%[YmdH].*")) {
                throw new IllegalArgumentException("that is strftime's spelling");
            }
            this.formatters = Stream.of(Objects.requireNonNullElse(locale, Locale.ENGLISH), Locale.ENGLISH)
                    .distinct()
                    .map(language -> formatter(pattern, language))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new WrongCallException(
                    "--time-format '" + pattern + "' is neither seconds, millis, micros, nanos nor a java.time pattern"
                            + " such as 'dd/MM/yyyy HH:mm:ss': " + e.getMessage(),
                    e);
        }
    }

    private static DateTimeFormatter formatter(String pattern, Locale language) {
        DateTimeFormatterBuilder builder =
                new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
        String letters = pattern.replaceAll("'[^']*'", "");
        // A month or a year alone stands for its first day.
        if (!letters.matches(".*[dDwWFEecg].*")) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            if (!letters.matches(".*[MLQqm].*")) {
                builder.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1);
            }
        }
        // Strict, or 31 February would be read as the 29th. Then yyyy needs an era.
        return builder.parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(language)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    long read(Cell cell, WallClock wallClock) throws UnreadableException {
        String problem = "";
        for (DateTimeFormatter formatter : formatters) {
            try {
                return toEpochMilli(formatter.parse(cell.toString()), wallClock);
            } catch (DateTimeException | ArithmeticException e) {
                problem = String.valueOf(e.getMessage()).replaceFirst("(?s)^Text '.*' could not be parsed:? ", "");
            }
        }
        throw cell.unreadable("does not fit --time-format '" + pattern + "' (" + problem + ")");
    }

    private static long toEpochMilli(TemporalAccessor parsed, WallClock wallClock) {
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Instant.from(parsed).toEpochMilli();
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date == null) {
            throw new DateTimeException("it gives no whole date: the year is yyyy, the month MM and the day dd");
        }
        if (time == null && PARTS_OF_A_DAY.stream().anyMatch(parsed::isSupported)) {
            throw new DateTimeException("it gives no whole time: hours are HH, or hh with a for AM and PM");
        }
        if (date.getYear() < Limits.FIRST_YEAR || date.getYear() > Limits.LAST_YEAR) {
            throw new DateTimeException("the year is not between " + Limits.FIRST_YEAR + " and " + Limits.LAST_YEAR);
        }
        LocalDateTime local = date.atTime(time == null ? LocalTime.MIDNIGHT : time);
        ZoneId zone = parsed.query(TemporalQueries.zone());
        return zone == null
                ? wallClock.toEpochMilli(local)
                : local.atZone(zone).toInstant().toEpochMilli();
    }
}
