package dev.sash.app.format.output;

import dev.sash.app.display.IsoTimes;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Keys;
import dev.sash.app.model.Row;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row's line. It has three parts: the key fields, the window and the values. */
public final class RowLines implements Lines<Row> {
    private static final long serialVersionUID = 1L;

    private final Columns columns;
    private final CellLines lines;
    private final @Nullable Object[] keyFields;
    private transient @Nullable Map<ZoneId, IsoTimes> timesByZone;

    // The window that was written last, since many rows in a row share one.
    private long lastStart;
    private long lastEnd;
    private transient @Nullable ZoneId lastZone;
    private transient @Nullable TextBuffer lastWindow;

    public RowLines(CellLines lines, Columns columns) {
        this.columns = columns;
        this.lines = lines;
        this.keyFields = new Object[columns.keys().size()];
    }

    public Columns columns() {
        return columns;
    }

    /** The same lines, for another thread. */
    public RowLines copy() {
        return new RowLines(lines, columns);
    }

    @Override
    public @Nullable String header() {
        return lines.header();
    }

    @Override
    public void write(Row row, TextBuffer out) {
        writeKey(keyFieldsOf(row), out);
        writeWindow(row.start(), row.end(), columns.zoneOf(row.key()), out);
        writeValues(row, out);
    }

    /** The array is reused for the next row. */
    public @Nullable Object[] keyFieldsOf(Row row) {
        Keys.unpack(row.key(), keyFields.length, keyFields);
        return keyFields;
    }

    public void writeKey(@Nullable Object[] fields, TextBuffer out) {
        lines.write(fields, out);
    }

    public void writeWindow(long start, long end, ZoneId zone, TextBuffer out) {
        if (timesByZone == null || lastWindow == null) {
            timesByZone = new HashMap<>();
            lastWindow = new TextBuffer(0);
        }
        if (start != lastStart || end != lastEnd || !zone.equals(lastZone)) {
            IsoTimes times = timesByZone.computeIfAbsent(zone, IsoTimes::new);
            lastWindow.setLength(0);
            lines.writeCell(keyFields.length, times.format(start), lastWindow);
            lines.writeCell(keyFields.length + 1, times.format(end), lastWindow);
            lastStart = start;
            lastEnd = end;
            lastZone = zone;
        }
        out.append(lastWindow.array(), 0, lastWindow.length());
    }

    public void writeValues(Row row, TextBuffer out) {
        for (int value = 0; value < row.cells().length; value++) {
            lines.writeCell(keyFields.length + 2 + value, row.cells()[value], out);
        }
    }
}
