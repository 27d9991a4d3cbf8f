package dev.sash.app.format.output;

import dev.sash.app.display.Decimals;
import dev.sash.app.display.TerminalText;
import dev.sash.app.display.TextBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's lines before {@link TableAligner} aligns them: escaped cells between tabs, with a mark before each number. */
public final class TableLines implements CellLines {
    private static final long serialVersionUID = 1L;

    static final String SEPARATOR = "\t";
    static final String NUMBER = "\u0001";

    private final List<String> names;

    public TableLines(List<String> names) {
        this.names = List.copyOf(names);
    }

    @Override
    public String header() {
        return line(names.toArray());
    }

    @Override
    public void writeCell(int column, @Nullable Object cell, TextBuffer out) {
        out.append(column == 0 ? "" : SEPARATOR);
        if (cell instanceof String text) {
            out.append(TerminalText.escape(text));
        } else {
            out.append(cell == null ? "-" : NUMBER + Decimals.toText(cell));
        }
    }
}
