package dev.sash.app.format.output;

import dev.sash.app.display.TextBuffer;
import org.jspecify.annotations.Nullable;

/** An output format's lines, cell by cell. A cell is null, text, a whole or decimal number, or a {@code Boolean}. */
public interface CellLines extends Lines<@Nullable Object[]> {
    /** Appends a cell with the punctuation that its column has, such as the comma before it. */
    void writeCell(int column, @Nullable Object cell, TextBuffer out);

    @Override
    default void write(@Nullable Object[] cells, TextBuffer out) {
        for (int column = 0; column < cells.length; column++) {
            writeCell(column, cells[column], out);
        }
    }
}
