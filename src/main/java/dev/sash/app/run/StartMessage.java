package dev.sash.app.run;

import dev.sash.app.model.Setting;
import dev.sash.app.model.ZoneKey;
import dev.sash.app.query.Question;
import dev.sash.app.query.Windowing;
import dev.sash.time.Amount;
import dev.sash.time.Grid;
import dev.sash.time.WindowDefinition;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job says first: where its windows begin in local time. */
public final class StartMessage {
    private static final Amount DAY = Amount.of(Duration.ofDays(1));
    private static final Amount WEEK = Amount.of(Duration.ofDays(7));
    private static final Amount YEAR = Amount.parse("1y");
    private static final int EXAMPLES = 3;

    private StartMessage() {}

    /** A line for each size, and a warning if one is due. */
    public static List<String> of(Question question) {
        Windowing windowing = question.windowing();
        Amount gap = windowing == null ? null : windowing.gap();
        List<WindowDefinition> sizes = windowing == null ? List.of() : windowing.sizes();
        ZoneKey zoneKey = question.zoneKey();
        String zone = zoneKey == null ? name(question.zone()) : "each record's zone, from " + zoneKey.field();
        Stream<String> lines = sizes.isEmpty()
                ? Stream.of(line(null, gap, zone))
                : sizes.stream().map(size -> line(size, gap, zone));
        Stream<String> warning = sizes.stream().flatMap(size -> Stream.ofNullable(offsetWarning(size, Instant.now())));
        return Stream.concat(lines, warning.limit(1)).toList();
    }

    /** With a {@code gap} the windows are sessions, which the {@code grid} may cut. */
    static String line(@Nullable WindowDefinition grid, @Nullable Amount gap, String zone) {
        if (gap != null) {
            return "Sessions start with their first event and end " + gap + " after their last"
                    + (grid == null ? "; times are in " + zone : ", or " + starts(grid, zone)) + ".";
        }
        if (grid == null) {
            return "Each group starts with its first record; times are in " + zone + ".";
        }
        String shape = grid.step() == null ? "of " + grid.size() : "that grow by " + grid.step() + " to " + grid.size();
        return "Windows " + shape + " start " + starts(grid, zone) + ".";
    }

    /** Warns of an offset that was meant to do the zone's work, and now does it a second time. */
    public static @Nullable String offsetWarning(WindowDefinition grid, Instant now) {
        Amount offset = grid.offset();
        ZoneRules rules = grid.zone().getRules();
        boolean repeatsZone = offset.months() == 0
                && (offset.millis() == -1000L * rules.getStandardOffset(now).getTotalSeconds()
                        || offset.millis() == -1000L * rules.getOffset(now).getTotalSeconds());
        if (!repeatsZone || starts(grid, "").equals(starts(grid.withOffset(Amount.ZERO), ""))) {
            return null;
        }
        return "Warning: " + Setting.ZONE + " " + name(grid.zone()) + " already follows the local clock, and "
                + Setting.OFFSET + " " + offset
                + " moves the windows once more, so that days start at "
                + LocalTime.MIDNIGHT.plus(Duration.ofMillis(offset.millis())) + ". For midnight, leave out "
                + Setting.OFFSET + ".";
    }

    private static String starts(WindowDefinition grid, String zoneName) {
        Amount slide = grid.slide();
        String zone = " (" + zoneName + ")";
        if (DAY.wholeTimes(slide) > 0) {
            boolean seconds = slide.millis() % 60_000 != 0;
            return "at " + examples(grid, DAY, reading -> clock(reading, seconds)) + zone;
        }
        LocalDateTime first = readings(grid, 1).get(0);
        String atTime = " at " + clock(first, false) + zone;
        if (WEEK.wholeTimes(slide) == 1) {
            return "on " + title(first.getDayOfWeek()) + "s" + atTime;
        }
        if (YEAR.wholeTimes(slide) > 0) {
            return "on " + examples(grid, YEAR, day -> day.getDayOfMonth() + " " + title(day.getMonth())) + atTime;
        }
        return "every " + slide + ", counted from " + title(first.getDayOfWeek()) + " " + first.toLocalDate() + atTime;
    }

    private static String examples(WindowDefinition grid, Amount cycle, Function<LocalDateTime, String> words) {
        long inCycle = cycle.wholeTimes(grid.slide());
        boolean all = inCycle <= EXAMPLES + 1;
        List<String> shown = readings(grid, all ? (int) inCycle : EXAMPLES).stream()
                .map(words)
                .toList();
        return String.join(", ", shown) + (all ? "" : " and so on");
    }

    /** The first readings from the origin on. In UTC they are the boundaries themselves. */
    private static List<LocalDateTime> readings(WindowDefinition definition, int count) {
        Grid grid = definition.in(ZoneOffset.UTC).starts();
        List<LocalDateTime> readings = new ArrayList<>();
        LocalDate origin = Objects.requireNonNullElse(definition.origin(), LocalDate.EPOCH);
        long from = origin.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
        for (long at = grid.next(from - 1); readings.size() < count; at = grid.next(at)) {
            readings.add(LocalDateTime.ofInstant(Instant.ofEpochMilli(at), ZoneOffset.UTC));
        }
        return readings;
    }

    private static String clock(LocalDateTime reading, boolean seconds) {
        String time = reading.toLocalTime().toString();
        return seconds && time.length() == "00:00".length() ? time + ":00" : time;
    }

    private static String title(Enum<?> name) {
        return name.name().charAt(0) + name.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static String name(ZoneId zone) {
        return zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    }
}
