package dev.sash.app.format.time;

import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.Limits;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.model.Setting;
import dev.sash.app.model.UsageException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times in the java.time pattern of {@code --time-format}. */
final class PatternTimes {
    private static final List<ChronoField> PARTS_OF_A_DAY = List.of(
            ChronoField.HOUR_OF_AMPM,
            ChronoField.AMPM_OF_DAY,
            ChronoField.MINUTE_OF_HOUR,
            ChronoField.SECOND_OF_MINUTE);

    /** Quoted text, or a run of one letter. */
    private static final Pattern PART = Pattern.compile("'[^']*'|([a-zA-Z])\\1*");

    private static final Pattern ZONE_NAME = Pattern.compile("(?i)(?<![a-z/])[a-z]{2,3}t(?![-+/a-z])");
    /** As in POSIX. In java.time 99 is 2099. */
    static final int FIRST_YEAR_OF_TWO_DIGITS = 1969;

    private static final int MOST_HOURS = 1 << 16;

    /** @param zone null if the text names none */
    private record Written(LocalDateTime local, @Nullable ZoneId zone) {}

    private final String pattern;
    private final boolean namesZones;
    private final List<DateTimeFormatter> formatters;
    private final @Nullable MinutesAndSeconds withinHour;

    /** By the texts that {@link #withinHour} has given. */
    private final Map<String, Written> hours = new HashMap<>();

    /** @param locale whose names of months are tried before the English ones */
    PatternTimes(String pattern, @Nullable Locale locale) {
        this.pattern = pattern;
        this.withinHour = MinutesAndSeconds.of(pattern);
        this.namesZones = letters(pattern).contains("z");
        try {
            if (pattern.matches(".*%[YmdH].*")) {
                throw new IllegalArgumentException("that is strftime's spelling");
            }
            this.formatters = Stream.of(Objects.requireNonNullElse(locale, Locale.ENGLISH), Locale.ENGLISH)
                    .distinct()
                    .map(language -> formatter(withPlainSpaces(pattern), language))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new UsageException(
                    Setting.TIME_FORMAT + " '" + pattern
                            + "' is neither seconds, millis, micros, nanos nor a java.time pattern"
                            + " such as 'dd/MM/yyyy HH:mm:ss': " + e.getMessage(),
                    e);
        }
    }

    private static DateTimeFormatter formatter(String pattern, Locale language) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        append(pattern, builder);
        String letters = letters(pattern);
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

    private static String letters(String pattern) {
        return pattern.replaceAll("'[^']*'", "");
    }

    /** Appends the pattern, with yy in the nearer century, and dd, MM and HH content with one digit. */
    private static void append(String pattern, DateTimeFormatterBuilder builder) {
        int done = 0;
        for (Matcher part = PART.matcher(pattern); part.find(); ) {
            boolean year = part.group().matches("yy|uu");
            if (year || (part.group().matches("dd|MM|HH|hh") && standsAlone(pattern, part))) {
                builder.appendPattern(pattern.substring(done, part.start()));
                done = part.end();
                if (year) {
                    builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_YEAR_OF_TWO_DIGITS);
                } else {
                    builder.appendPattern(part.group(1));
                }
            }
        }
        builder.appendPattern(pattern.substring(done));
    }

    /** Where numbers touch, as in yyyyMMdd, only their widths tell them apart. */
    private static boolean standsAlone(String pattern, Matcher part) {
        return pattern.substring(0, part.start()).matches("|.*[-/.:, ']")
                && pattern.substring(part.end()).matches("|[-/.:, '].*");
    }

    Instant instant(Cell cell, WallClock wallClock) throws UnreadableException {
        String hourText = withinHour == null ? null : withinHour.takeFrom(cell);
        Written hour = hourText == null ? null : hours.get(hourText);
        if (hour != null && withinHour != null) {
            return wallClock.toInstant(hour.local.plusNanos(withinHour.nanos()), hour.zone);
        }
        Written written = read(cell, wallClock.zone());
        if (hourText != null) {
            if (hours.size() == MOST_HOURS) {
                hours.clear();
            }
            hours.put(hourText, new Written(written.local.truncatedTo(ChronoUnit.HOURS), written.zone));
        }
        return wallClock.toInstant(written.local, written.zone);
    }

    private Written read(Cell cell, ZoneId inputZone) throws UnreadableException {
        String text = cell.toString();
        String problem = "";
        for (DateTimeFormatter formatter : formatters) {
            try {
                return written(parse(formatter, text), cell, inputZone);
            } catch (DateTimeException | ArithmeticException e) {
                problem = String.valueOf(e.getMessage()).replaceFirst("(?s)^Text '.*' could not be parsed:? ", "");
            }
        }
        throw cell.unreadable("does not fit " + Setting.TIME_FORMAT + " '" + pattern + "' (" + problem + ")");
    }

    /** Also takes what people cannot see or do not mind, and java.time refuses: other kinds of space, and 24:00. */
    private static TemporalAccessor parse(DateTimeFormatter formatter, String text) {
        try {
            return formatter.parse(text);
        } catch (DateTimeException e) {
            String spaced = withPlainSpaces(text);
            TemporalAccessor written = formatter.parseUnresolved(spaced, new ParsePosition(0));
            if (written == null || !has(written, ChronoField.HOUR_OF_DAY, 24)) {
                return formatter.parse(spaced);
            }
            // The smart style reads 24:00, but it also takes 31 February for the 29th.
            TemporalAccessor nextDay =
                    formatter.withResolverStyle(ResolverStyle.SMART).parse(spaced);
            int day = LocalDate.from(nextDay).minusDays(1).getDayOfMonth();
            if (written.isSupported(ChronoField.DAY_OF_MONTH) && !has(written, ChronoField.DAY_OF_MONTH, day)) {
                throw new DateTimeException("the month has no such day", e);
            }
            return nextDay;
        }
    }

    private static boolean has(TemporalAccessor parsed, ChronoField field, int value) {
        return parsed.isSupported(field) && parsed.getLong(field) == value;
    }

    private static String withPlainSpaces(String text) {
        return text.replaceAll("\\p{Zs}", " ");
    }

    private Written written(TemporalAccessor parsed, Cell cell, ZoneId inputZone) throws UnreadableException {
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
        return new Written(local, zone(parsed, local, inputZone, cell));
    }

    private @Nullable ZoneId zone(TemporalAccessor parsed, LocalDateTime local, ZoneId inputZone, Cell cell)
            throws UnreadableException {
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        if (offset != null) {
            return offset;
        }
        // java.time takes an abbreviation for any one region that uses it: BST for Bougainville.
        for (Matcher name = ZONE_NAME.matcher(namesZones ? cell.toString() : ""); name.find(); ) {
            ZoneOffset named = ZoneNames.offset(name.group(), local, inputZone);
            if (named != null) {
                return named;
            }
            if (ZoneNames.namesSeveralZones(name.group())) {
                throw ZoneNames.unknown(name.group(), cell);
            }
        }
        return pattern.endsWith("'Z'") ? ZoneOffset.UTC : parsed.query(TemporalQueries.zone());
    }
}
