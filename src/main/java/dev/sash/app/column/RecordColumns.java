package dev.sash.app.column;

import java.util.List;

/** The fields of some records, as a format has found them. */
public interface RecordColumns {
    /** The number of rows. */
    int size();

    /** One of the fields that the format was asked for. */
    UntypedColumn field(String name);

    /**
     * Lets text that was computed be read as a number or a time, by the input's own rules.
     *
     * @param label what a reject calls it
     */
    UntypedColumn untyped(String label, TextColumn texts);

    /** For each of these rows, the first of some fields that is not {@linkplain UntypedColumn#isMissing missing}. */
    UntypedColumn firstOf(String label, List<String> fields, Selection rows);

    /** The row becomes a reject with the first such detail, unless a filter leaves it out whatever it holds. */
    void markUnreadable(int row, String detail);

    /** How often {@link #markUnreadable} was called for the row. A filter tells by it which condition failed to read. */
    int marks(int row);

    /** Whether any row of these records was marked. */
    boolean hasMarks();
}
