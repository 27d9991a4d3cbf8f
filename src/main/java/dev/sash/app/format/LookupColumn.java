package dev.sash.app.format;

import dev.sash.app.expression.LookupTable;
import dev.sash.app.format.number.NumberFields;
import dev.sash.app.format.number.Numbers;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.Conventions;
import dev.sash.app.format.record.DecimalMark;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.time.SlashDates;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a column of a lookup table writes numbers and dates. The table is a file of its own, so the input has no say. */
record LookupColumn(LookupTable table, String name) {
    Numbers numbers(@Nullable Locale locale) {
        return new Numbers(
                Conventions.ofLookupTable(this::show),
                table.hasJsonNumbers(name) ? Locale.ROOT : locale,
                () -> table.hasSemicolons() ? DecimalMark.COMMA : DecimalMark.POINT,
                () -> new NumberFields(List.of(name), List.of()));
    }

    SlashDates slashDates() {
        return new SlashDates(Conventions.ofLookupTable(this::show));
    }

    private void show(Conventions.Survey survey) {
        Fields fields = new Fields(table.columns());
        for (int row = 0; row < table.size(); row++) {
            List<String> cells = table.row(row);
            for (int column = 0; column < cells.size(); column++) {
                fields.get(column).set(cells.get(column), Cell.Kind.TEXT);
            }
            if (survey.see(fields, () -> cells)) {
                return;
            }
        }
    }
}
