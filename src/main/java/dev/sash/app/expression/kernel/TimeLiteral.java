package dev.sash.app.expression.kernel;

import dev.sash.app.column.Column;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TimeColumn;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/** A time in quotes. It may stand for another instant in each row's zone, so its text is read once per zone. */
final class TimeLiteral implements Kernel {
    private record Time(ZoneId zone, long millis, int nanos) {}

    private final Evaluator evaluator;
    private final Kernel fromText;
    private final Map<ZoneId, Time> byZone = new HashMap<>();

    TimeLiteral(Evaluator evaluator, Kernel fromText) {
        this.evaluator = evaluator;
        this.fromText = fromText;
    }

    @Override
    public Column evaluate(Selection rows) {
        TimeColumn times = new TimeColumn(evaluator.records().size());
        Time time = null;
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.rows()[i];
            ZoneId zone = evaluator.rules().zone(row);
            time = time != null && time.zone.equals(zone) ? time : byZone.get(zone);
            if (time == null) {
                return readAndRemember(rows);
            }
            times.millis()[row] = time.millis;
            times.setNanos(row, time.nanos);
        }
        return times;
    }

    private TimeColumn readAndRemember(Selection rows) {
        TimeColumn times = fromText.times(rows);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.rows()[i];
            if (!times.isMissing(row)) {
                byZone.computeIfAbsent(
                        evaluator.rules().zone(row), zone -> new Time(zone, times.millis()[row], times.nanos(row)));
            }
        }
        return times;
    }
}
