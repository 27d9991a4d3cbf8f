package dev.sash.app.expression.kernel;

import dev.sash.app.column.Column;
import dev.sash.app.column.Dictionary;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.TimeColumn;
import dev.sash.app.column.ValueColumn;
import dev.sash.app.expression.Expression.Literal;
import dev.sash.app.expression.ReadAs;
import dev.sash.app.model.UsageException;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Literals, as columns that are filled once and serve every batch. */
final class Constants {
    private Constants() {}

    static Kernel of(Evaluator evaluator, Literal literal, ReadAs reading) {
        Object value = literal.value();
        if (reading == ReadAs.TIMES
                && value instanceof String text
                && !evaluator.rules().isTime(text)) {
            throw new UsageException(literal + " is used as a time, but it is not one such as '2024-03-15 09:30'.");
        }
        Column column = column(literal, reading);
        if (column != null) {
            return rows -> column;
        }
        Kernel converted = Conversions.of(evaluator, literal, reading);
        return reading.givesTimes() ? new TimeLiteral(evaluator, converted) : converted;
    }

    private static @Nullable Column column(Literal literal, ReadAs reading) {
        Object value = literal.value();
        if (reading.givesTexts()) {
            return texts(value == null ? null : value instanceof String text ? text : literal.toString());
        }
        if (reading.givesTimes()) {
            return value == null ? missingTimes() : null;
        }
        if (value instanceof Boolean truth) {
            return values(reading.mayGiveNumbers() ? truth.toString() : truth ? BigDecimal.ONE : BigDecimal.ZERO);
        }
        if (value == null || reading.mayGiveNumbers()) {
            return values(value);
        }
        return reading == ReadAs.NUMBERS && literal.asNumber() != null ? values(literal.asNumber()) : null;
    }

    private static TextColumn texts(@Nullable String text) {
        Dictionary dictionary = new Dictionary();
        int[] ids = new int[Selection.MOST_ROWS];
        Arrays.fill(ids, text == null ? Dictionary.MISSING : dictionary.add(text));
        return new TextColumn(ids, dictionary);
    }

    private static TimeColumn missingTimes() {
        TimeColumn times = new TimeColumn(Selection.MOST_ROWS);
        Arrays.fill(times.millis(), TimeColumn.MISSING);
        return times;
    }

    private static ValueColumn values(@Nullable Object value) {
        ValueColumn values = new ValueColumn(Selection.MOST_ROWS);
        for (int row = 0; row < Selection.MOST_ROWS; row++) {
            values.set(row, value);
        }
        return values;
    }
}
