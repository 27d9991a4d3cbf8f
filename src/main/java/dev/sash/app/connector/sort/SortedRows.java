package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.output.RowLines;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import org.jspecify.annotations.Nullable;

/**
 * Rows by window, then by {@link Columns#order}. A missing key comes first, a missing value last.
 *
 * <p>The window's times are most of a short line, and the sort key has them already. So an entry's body is the line
 * without them, after one byte that says where they belong.
 */
public final class SortedRows implements SortedLines<Row> {
    private static final long serialVersionUID = 1L;

    /** In place of that byte, if the line has its window: the key is too long, or the times are in its own zone. */
    private static final int WHOLE_LINE = 0xff;

    private final RowLines lines;
    private final Columns columns;
    private final int[] order;

    public SortedRows(RowLines lines) {
        this.lines = lines;
        this.columns = lines.columns();
        this.order = columns.order().stream().mapToInt(this::indexOf).toArray();
    }

    /** A name that a key and a value share means the key, if the order goes by the keys. */
    private int indexOf(String name) {
        int key = columns.keys().indexOf(name);
        int value = columns.values().indexOf(name);
        if (key < 0 && value < 0) {
            throw new IllegalArgumentException("No column to sort by is named " + name);
        }
        return key >= 0 && (value < 0 || columns.order().containsAll(columns.keys()))
                ? key
                : columns.keys().size() + value;
    }

    @Override
    public @Nullable String header() {
        return lines.header();
    }

    @Override
    public void writeEntry(Row row, SortKey key) {
        key.add(row.start());
        key.add(row.end());
        @Nullable Object[] keyFields = lines.keyFieldsOf(row);
        for (int index : order) {
            boolean isKey = index < keyFields.length;
            key.add(isKey ? keyFields[index] : row.cells()[index - keyFields.length], isKey);
        }
        TextBuffer out = key.body();
        int line = out.reserve(1) + 1;
        lines.writeKey(keyFields, out);
        int window = columns.zoneKey() == null ? Math.min(out.length() - line, WHOLE_LINE) : WHOLE_LINE;
        out.array()[line - 1] = (byte) window;
        if (window == WHOLE_LINE) {
            lines.writeWindow(row.start(), row.end(), columns.zoneOf(row.key()), out);
        }
        lines.writeValues(row, out);
    }

    @Override
    public void writeLine(byte[] entries, int entry, TextBuffer out) {
        int rest = SortBuffer.bodyStart(entries, entry) + 1;
        int window = entries[rest - 1] & 0xff;
        if (window != WHOLE_LINE) {
            int key = entry + SortBuffer.HEAD;
            out.append(entries, rest, rest + window);
            lines.writeWindow(
                    SortKey.numberAt(entries, key), SortKey.numberAt(entries, key + Long.BYTES), columns.zone(), out);
            rest += window;
        }
        out.append(entries, rest, SortBuffer.end(entries, entry));
    }

    @Override
    public SortedRows copy() {
        return new SortedRows(lines.copy());
    }
}
