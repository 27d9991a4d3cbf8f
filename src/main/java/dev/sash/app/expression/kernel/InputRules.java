package dev.sash.app.expression.kernel;

import dev.sash.app.column.TextColumn;
import dev.sash.app.column.UntypedColumn;
import dev.sash.app.expression.LookupTable;
import java.time.ZoneId;

/** What evaluation needs to know about an input, besides its records. */
public interface InputRules {
    /** Whether a field with this text could be read as a time. */
    boolean isTime(String text);

    /** Whether a field with this text would be a missing value. */
    boolean isMissing(String text);

    /** The zone whose clock and calendar count for a row of the current records. */
    ZoneId zone(int row);

    /** Lets texts that come from a column of a lookup table be read as numbers or times, in the way that the table writes them. */
    UntypedColumn untyped(LookupTable table, String column, String label, TextColumn texts);
}
