package dev.sash.app.format.output;

import dev.sash.app.display.IsoTimes;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Keys;
import dev.sash.app.model.Row;
import java.time.ZoneId;
import java.util.Arrays;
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
    private @Nullable ZoneId lastZone;
    private byte[] lastWindow = {};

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
        writeKey(row, out);
        writeWindow(row.start(), row.end(), columns.zoneOf(row.key()), out);
        writeValues(row, out);
    }

    public void writeKey(Row row, TextBuffer out) {
        Keys.unpack(row.key(), keyFields.length, keyFields);
        lines.write(keyFields, out);
    }

    public void writeWindow(long start, long end, ZoneId zone, TextBuffer out) {
        if (start == lastStart && end == lastEnd && zone.equals(lastZone)) {
            out.append(lastWindow);
            return;
        }
        if (timesByZone == null) {
            timesByZone = new HashMap<>();
        }
        IsoTimes times = timesByZone.computeIfAbsent(zone, IsoTimes::new);
        int from = out.length();
        lines.writeCell(keyFields.length, times.format(start), out);
        lines.writeCell(keyFields.length + 1, times.format(end), out);
        lastWindow = Arrays.copyOfRange(out.array(), from, out.length());
        lastStart = start;
        lastEnd = end;
        lastZone = zone;
    }

    public void writeValues(Row row, TextBuffer out) {
        for (int value = 0; value < row.cells().length; value++) {
            lines.writeCell(keyFields.length + 2 + value, row.cells()[value], out);
        }
    }
}
