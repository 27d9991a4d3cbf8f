package dev.sash.app.expression.kernel;

import dev.sash.app.column.LongMap;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.TimeColumn;
import dev.sash.app.column.ValueColumn;
import dev.sash.app.display.Decimals;
import dev.sash.app.expression.Expression.Call;
import dev.sash.app.expression.Expression.Literal;
import dev.sash.app.expression.Operation;
import dev.sash.app.expression.TimeUnit;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Functions of times, on the clock and calendar of each row's zone. */
final class TimeFunctions {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MILLIS_PER_DAY = 1000 * SECONDS_PER_DAY;

    private static final int NANO_PLACES = 6;

    private final Evaluator evaluator;

    /** By zone and day, the offset in seconds, unless it changes on that day. */
    private final Map<ZoneId, LongMap> offsets = new HashMap<>();

    private final LongMap fieldByDay = LongMap.cache();

    private TimeFunctions(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    static Kernel of(Evaluator evaluator, Call call) {
        TimeFunctions functions = new TimeFunctions(evaluator);
        if (call.operation() == Operation.EPOCH_MILLIS) {
            return functions.epochMillis(evaluator.argument(call, 0));
        }
        if (call.operation() == Operation.TO_DATE) {
            Kernel days = functions.extract(ChronoField.EPOCH_DAY, evaluator.argument(call, 0));
            return RowFunction.of(
                    evaluator,
                    days,
                    true,
                    day -> LocalDate.ofEpochDay(((BigDecimal) day[0]).longValue())
                            .toString());
        }
        TimeUnit unit =
                TimeUnit.named(String.valueOf(((Literal) call.arguments().get(0)).value()));
        return call.operation() == Operation.EXTRACT
                ? functions.extract(unit.field(), evaluator.argument(call, 1))
                : functions.difference(
                        Objects.requireNonNull(unit.length()),
                        evaluator.argument(call, 1),
                        evaluator.argument(call, 2));
    }

    private Kernel epochMillis(Kernel argument) {
        return rows -> {
            TimeColumn times = argument.times(rows);
            ValueColumn results = new ValueColumn(evaluator.records().size());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.rows()[i];
                long millis = times.millis()[row];
                if (times.isMissing(row) || times.nanos(row) == 0) {
                    results.packed()[row] = times.isMissing(row) ? PackedDecimal.NONE : PackedDecimal.of(millis, 0);
                } else {
                    results.set(
                            row,
                            Decimals.normalize(BigDecimal.valueOf(times.nanos(row), NANO_PLACES))
                                    .add(BigDecimal.valueOf(millis)));
                }
            }
            return results;
        };
    }

    private Kernel extract(TemporalField field, Kernel argument) {
        return rows -> {
            TimeColumn times = argument.times(rows);
            ValueColumn results = new ValueColumn(evaluator.records().size());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.rows()[i];
                results.packed()[row] = times.isMissing(row)
                        ? PackedDecimal.NONE
                        : PackedDecimal.of(extract(field, times.millis()[row], row), 0);
            }
            return results;
        };
    }

    private long extract(TemporalField field, long millis, int row) {
        if (field == ChronoField.INSTANT_SECONDS) {
            return Math.floorDiv(millis, 1000);
        }
        long local = millis + 1000 * offsetSeconds(evaluator.rules().zone(row), millis);
        if (field.isTimeBased()) {
            return LocalTime.ofNanoOfDay(Math.floorMod(local, MILLIS_PER_DAY) * 1_000_000)
                    .getLong(field);
        }
        long day = Math.floorDiv(local, MILLIS_PER_DAY);
        if (fieldByDay.get(day) == LongMap.ABSENT) {
            fieldByDay.put(day, LocalDate.ofEpochDay(day).getLong(field));
        }
        return fieldByDay.get(day);
    }

    private long offsetSeconds(ZoneId zone, long millis) {
        LongMap byDay = offsets.computeIfAbsent(zone, unused -> LongMap.cache());
        long day = Math.floorDiv(millis, MILLIS_PER_DAY);
        long offset = byDay.get(day);
        if (offset == LongMap.ABSENT) {
            offset = zone.getRules().getOffset(Instant.ofEpochMilli(millis)).getTotalSeconds();
            var change = zone.getRules().nextTransition(Instant.ofEpochSecond(day * SECONDS_PER_DAY));
            if (change == null || change.toEpochSecond() >= (day + 1) * SECONDS_PER_DAY) {
                byDay.put(day, offset);
            }
        }
        return offset;
    }

    /** Whole units from the first time to the second: hours and less as they pass, days and more on the calendar. */
    private Kernel difference(TemporalUnit unit, Kernel from, Kernel to) {
        long unitMillis = unit.getDuration().toMillis();
        return rows -> {
            TimeColumn a = from.times(rows);
            TimeColumn b = to.times(rows);
            ValueColumn results = new ValueColumn(evaluator.records().size());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.rows()[i];
                if (a.isMissing(row) || b.isMissing(row)) {
                    results.packed()[row] = PackedDecimal.NONE;
                    continue;
                }
                long start = a.millis()[row];
                long end = b.millis()[row];
                // The last millisecond is not whole if the digits below it fall short.
                if (Long.signum(end - start) * (b.nanos(row) - a.nanos(row)) < 0) {
                    end -= Long.signum(end - start);
                }
                long count = unit.isTimeBased() ? (end - start) / unitMillis : onCalendar(unit, start, end, row);
                results.packed()[row] = PackedDecimal.of(count, 0);
            }
            return results;
        };
    }

    private long onCalendar(TemporalUnit unit, long start, long end, int row) {
        ZoneId zone = evaluator.rules().zone(row);
        return unit.between(
                Instant.ofEpochMilli(start).atZone(zone),
                Instant.ofEpochMilli(end).atZone(zone));
    }
}
