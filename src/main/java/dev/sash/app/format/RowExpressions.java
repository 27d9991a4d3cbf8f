package dev.sash.app.format;

import dev.sash.app.column.Selection;
import dev.sash.app.display.Decimals;
import dev.sash.app.expression.ComputedFields;
import dev.sash.app.expression.InputTimes;
import dev.sash.app.expression.Projection;
import dev.sash.app.expression.ReadAs;
import dev.sash.app.expression.kernel.Evaluator;
import dev.sash.app.expression.kernel.Kernel;
import dev.sash.app.format.number.NumberFields;
import dev.sash.app.format.number.Numbers;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Conventions;
import dev.sash.app.format.record.DecimalMark;
import dev.sash.app.format.time.SlashDates;
import dev.sash.app.format.time.TimeSpec;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions on one result row at a time, whose cells are read as a record's fields are. A row cannot be a
 * reject, so what cannot be read as asked is missing. For one thread.
 */
public final class RowExpressions {
    private static final Selection ONE_ROW = Selection.first(1);

    /** In place of the fields of a record's time and zone, which a row does not need. */
    private static final String NO_FIELD = "";

    private final List<Projection.Value> values;
    private final List<String> names;
    private final CellBatch cells;
    private final CellColumns columns;
    private final Evaluator evaluator;
    private final List<Kernel> kernels;

    public RowExpressions(List<Projection.Value> values, InputTimes times) {
        DecoderSpec spec = new DecoderSpec(
                FormatSpec.of(null),
                new TimeSpec.Field(
                        NO_FIELD, null, times.format(), Objects.requireNonNullElse(times.zone(), ZoneOffset.UTC), null),
                new RecordLogic(
                        ComputedFields.NONE,
                        List.of(),
                        List.of(),
                        ZoneOffset.UTC,
                        new RecordLogic.OwnZone(NO_FIELD, times.zone() == null)),
                times.locale(),
                new Projection(List.of(), values),
                Set.of(),
                false);
        this.values = values;
        this.names = spec.fields();
        this.cells = new CellBatch(names.size());
        this.columns = new CellColumns(
                spec,
                cells,
                new Numbers(Conventions.ofSingleValues(), null, () -> DecimalMark.POINT, () -> NumberFields.NONE),
                new SlashDates(Conventions.ofSingleValues()));
        this.evaluator = new Evaluator(columns);
        this.kernels = values.stream()
                .map(value -> evaluator.compile(value.expression(), value.reading()))
                .toList();
    }

    /** Gives a cell for each expression. The zone is that of the row. */
    public @Nullable Object[] evaluate(Function<String, @Nullable Object> row, ZoneId zone) {
        columns.setOwnZones(new ZoneId[] {zone});
        cells.clear();
        cells.addRow(0, 0);
        for (int field = 0; field < names.size(); field++) {
            Object cell = names.get(field).equals(NO_FIELD) ? null : row.apply(names.get(field));
            cells.copy(
                    field,
                    0,
                    cell instanceof BigDecimal number ? number.toPlainString() : cell == null ? "" : cell.toString());
        }
        evaluator.start(columns);
        @Nullable Object[] results = new Object[kernels.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = kernels.get(i).evaluate(ONE_ROW).get(0);
            if (results[i] instanceof BigDecimal number) {
                results[i] =
                        values.get(i).reading() == ReadAs.TRUTHS ? number.signum() != 0 : Decimals.normalize(number);
            }
        }
        return results;
    }
}
