package dev.sash.app.expression.kernel;

import dev.sash.app.column.Column;
import dev.sash.app.column.Dictionary;
import dev.sash.app.column.LongMap;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.TimeColumn;
import dev.sash.app.column.ValueColumn;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function of objects, which is missing if any argument is. Most columns repeat a few texts, so a result is
 * remembered by the dictionary ids of the arguments, and most rows cost one look-up.
 */
final class RowFunction implements Kernel {
    interface Body {
        /**
         * Gives a {@code String}, {@code Integer}, {@code Boolean} or null.
         *
         * @param arguments each a {@code String}, {@code BigDecimal} or {@code ZonedDateTime}
         */
        @Nullable
        Object apply(Object[] arguments) throws NoResultException;
    }

    /** Makes the row a reject, with this message. */
    static final class NoResultException extends Exception {
        private static final long serialVersionUID = 1L;

        NoResultException(String detail) {
            super(detail, null, false, false);
        }
    }

    private final Evaluator evaluator;
    private final List<Kernel> arguments;
    private final int[] varying;
    private final boolean givesText;
    private final Body body;
    private LongMap memo = LongMap.cache();
    private @Nullable Dictionary[] memoDictionaries = {};

    /** @param varying the indexes of the arguments that are not the same in every row */
    RowFunction(Evaluator evaluator, List<Kernel> arguments, IntStream varying, boolean givesText, Body body) {
        this.evaluator = evaluator;
        this.arguments = arguments;
        this.varying = varying.toArray();
        this.givesText = givesText;
        this.body = body;
    }

    static RowFunction of(Evaluator evaluator, Kernel argument, boolean givesText, Body body) {
        return new RowFunction(evaluator, List.of(argument), IntStream.of(0), givesText, body);
    }

    @Override
    public Column evaluate(Selection rows) {
        Column[] columns = new Column[arguments.size()];
        Arrays.setAll(columns, i -> arguments.get(i).evaluate(rows));
        forgetIfIdsChanged(columns);
        int size = evaluator.records().size();
        ValueColumn values = new ValueColumn(givesText ? 0 : size);
        long[] packed = values.packed();
        int[] ids = new int[givesText ? size : 0];
        int[] selected = rows.rows();
        int[] onlyIds = varying.length == 1 && columns[varying[0]] instanceof TextColumn texts ? texts.ids() : null;
        for (int i = 0; i < rows.size(); i++) {
            int row = selected[i];
            long key = onlyIds != null ? onlyIds[row] : key(columns, row);
            long result = onlyIds != null && key == Dictionary.MISSING ? encode(null) : memo.get(key);
            if (result == LongMap.ABSENT) {
                result = compute(columns, row, key);
            }
            if (givesText) {
                ids[row] = (int) result;
            } else {
                packed[row] = result;
            }
        }
        return givesText ? new TextColumn(ids, evaluator.pool().dictionary()) : values;
    }

    private void forgetIfIdsChanged(Column[] columns) {
        @Nullable Dictionary[] dictionaries = new Dictionary[varying.length + 1];
        for (int i = 0; i < varying.length; i++) {
            dictionaries[i] = columns[varying[i]] instanceof TextColumn texts ? texts.dictionary() : null;
        }
        dictionaries[varying.length] = givesText ? evaluator.pool().dictionary() : null;
        if (!Arrays.equals(dictionaries, memoDictionaries)) {
            memo = LongMap.cache();
            memoDictionaries = dictionaries;
        }
    }

    /** One long that stands for the row's arguments, if they fit in one. */
    private long key(Column[] columns, int row) {
        if (varying.length == 1 && columns[varying[0]] instanceof ValueColumn numbers) {
            long number = numbers.packed()[row];
            return number != PackedDecimal.NONE || numbers.isMissing(row) ? number : LongMap.ABSENT;
        }
        if (varying.length == 2
                && columns[varying[0]] instanceof TextColumn first
                && columns[varying[1]] instanceof TextColumn second) {
            return (long) first.ids()[row] << Integer.SIZE | second.ids()[row];
        }
        return varying.length == 0 ? 0 : LongMap.ABSENT;
    }

    private long compute(Column[] columns, int row, long key) {
        try {
            long result = encode(apply(columns, row));
            if (key != LongMap.ABSENT) {
                memo.put(key, result);
            }
            return result;
        } catch (NoResultException e) {
            evaluator.records().markUnreadable(row, String.valueOf(e.getMessage()));
            return encode(null);
        }
    }

    private @Nullable Object apply(Column[] columns, int row) throws NoResultException {
        Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            if (columns[i].isMissing(row)) {
                return null;
            }
            values[i] = Objects.requireNonNull(valueOf(columns[i], row));
        }
        return body.apply(values);
    }

    private @Nullable Object valueOf(Column column, int row) {
        if (column instanceof TimeColumn times) {
            return Instant.ofEpochMilli(times.millis()[row])
                    .plusNanos(times.nanos(row))
                    .atZone(evaluator.rules().zone(row));
        }
        return column instanceof TextColumn texts ? texts.get(row) : ((ValueColumn) column).get(row);
    }

    private long encode(@Nullable Object result) {
        if (result == null) {
            return givesText ? Dictionary.MISSING : PackedDecimal.NONE;
        }
        if (result instanceof String text) {
            return evaluator.pool().idOf(text);
        }
        return result instanceof Integer number ? PackedDecimal.of(number, 0) : Logic.truth((Boolean) result);
    }
}
