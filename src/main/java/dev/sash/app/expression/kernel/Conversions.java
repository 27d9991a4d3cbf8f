package dev.sash.app.expression.kernel;

import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.UntypedColumn;
import dev.sash.app.column.ValueColumn;
import dev.sash.app.display.Decimals;
import dev.sash.app.display.Excerpts;
import dev.sash.app.display.IsoTimes;
import dev.sash.app.expression.Expression;
import dev.sash.app.expression.ReadAs;
import dev.sash.app.expression.Type;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.function.Function;

/** Reads a value as another type than its own. The way from one type to another leads through text. */
final class Conversions {
    private Conversions() {}

    static Kernel of(Evaluator evaluator, Expression expression, ReadAs reading) {
        Type type = expression.type();
        ReadAs own = ReadAs.of(type);
        String label = Evaluator.label(expression);
        if (needsNoChange(type, reading)) {
            return evaluator.compile(expression, own);
        }
        if (reading.givesTexts()) {
            return RowFunction.of(evaluator, evaluator.compile(expression, own), true, value -> text(value[0], type));
        }
        Kernel texts = evaluator.compile(expression, ReadAs.TEXTS);
        if (reading == ReadAs.TRUTHS) {
            return truths(evaluator, texts, label);
        }
        if (reading.mayGiveNumbers() && type != Type.UNTYPED) {
            return textsAsValues(evaluator, texts);
        }
        Function<Selection, UntypedColumn> cells = evaluator.untyped(expression, label, texts);
        return rows -> reading.read(cells.apply(rows), rows);
    }

    private static boolean needsNoChange(Type type, ReadAs reading) {
        return switch (type) {
            case NUMBER -> reading.mayGiveNumbers();
            case BOOLEAN -> reading == ReadAs.NUMBERS;
            case TIME -> reading.givesTimes();
            case NULL, UNTYPED, TEXT -> reading.givesTexts();
        };
    }

    private static String text(Object value, Type type) {
        if (value instanceof ZonedDateTime time) {
            return IsoTimes.format(time.toOffsetDateTime());
        }
        BigDecimal number = (BigDecimal) value;
        return type == Type.BOOLEAN ? Boolean.toString(number.signum() != 0) : Decimals.toText(number);
    }

    private static Kernel truths(Evaluator evaluator, Kernel texts, String label) {
        return RowFunction.of(evaluator, texts, false, value -> {
            String text = (String) value[0];
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "true", "t", "yes", "y", "1" -> true;
                case "false", "f", "no", "n", "0" -> false;
                default ->
                    throw new RowFunction.NoResultException(
                            "'" + Excerpts.of(text, 80, "") + "' in " + label + " is neither true nor false");
            };
        });
    }

    private static Kernel textsAsValues(Evaluator evaluator, Kernel kernel) {
        return rows -> {
            TextColumn texts = kernel.texts(rows);
            ValueColumn values = new ValueColumn(evaluator.records().size());
            for (int i = 0; i < rows.size(); i++) {
                values.set(rows.rows()[i], texts.get(rows.rows()[i]));
            }
            return values;
        };
    }

    static Kernel numbersIfAny(Evaluator evaluator, Expression expression) {
        Kernel kernel = evaluator.compile(expression, ReadAs.NUMBERS_OR_TEXTS);
        return rows -> {
            ValueColumn mixed = kernel.values(rows);
            ValueColumn numbers = new ValueColumn(evaluator.records().size());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.rows()[i];
                numbers.packed()[row] = mixed.packed()[row];
                if (mixed.packed()[row] == PackedDecimal.NONE && mixed.get(row) instanceof BigDecimal large) {
                    numbers.set(row, large);
                }
            }
            return numbers;
        };
    }
}
