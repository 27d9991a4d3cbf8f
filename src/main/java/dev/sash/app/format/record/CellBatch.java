package dev.sash.app.format.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of some records, as ranges in one array of UTF-8. Reused from batch to batch. */
public final class CellBatch {
    /** The array always has so many bytes after the last, so that scanners can read whole blocks. */
    static final int PADDING = 80;

    private static final int ROWS = Selection.MOST_ROWS;

    private final int[][] starts;
    private final int[][] ends;
    private final byte[][] kinds;

    /** Empty for a field that has never had a packed cell. */
    private final long[][] packed;

    private final int[] recordStarts = new int[ROWS];
    private final int[] recordEnds = new int[ROWS];
    private final @Nullable String[] problems = new String[ROWS];
    private final int[] marks = new int[ROWS];
    private byte[] own = new byte[1024];
    private byte[] bytes = own;
    private int length;
    private int size;
    private boolean hasProblems;
    private boolean hasStructures;

    public CellBatch(int fields) {
        starts = new int[fields][ROWS];
        ends = new int[fields][ROWS];
        kinds = new byte[fields][ROWS];
        packed = new long[fields][0];
    }

    public void clear() {
        if (hasProblems) {
            Arrays.fill(problems, 0, size, null);
            Arrays.fill(marks, 0, size, 0);
        }
        hasProblems = false;
        hasStructures = false;
        bytes = own;
        length = 0;
        size = 0;
    }

    /** The number of rows. */
    public int size() {
        return size;
    }

    /** How many more rows fit. */
    public int room() {
        return ROWS - size;
    }

    /** Appending may replace the array by a longer copy. */
    public byte[] bytes() {
        return bytes;
    }

    /** The number of bytes. */
    public int length() {
        return length;
    }

    /** Makes the bytes of a stream, up to an index, those of this empty batch. They are copied only if more are added. */
    public void borrow(RawRecords source, int end) {
        bytes = source.bytes();
        length = end;
    }

    /** Copies bytes in, and returns where they start. */
    public int append(byte[] source, int from, int to) {
        int start = reserve(to - from);
        System.arraycopy(source, from, bytes, start, to - from);
        return start;
    }

    /** Like {@link #append}, and ends the line unless the bytes do. */
    public int appendLine(byte[] source, int from, int to) {
        boolean ended = from < to && source[to - 1] == '\n';
        int start = reserve(to - from + (ended ? 0 : 1));
        System.arraycopy(source, from, bytes, start, to - from);
        bytes[length - 1] = '\n';
        return start;
    }

    private int reserve(int count) {
        if (length + count + PADDING > own.length) {
            own = new byte[Math.max(2 * own.length, length + count + PADDING)];
        }
        if (bytes != own) {
            System.arraycopy(bytes, 0, own, 0, length);
            bytes = own;
        }
        length += count;
        return length - count;
    }

    /** Adds a row for the record in this range of the bytes. Each of its cells must be set. */
    public int addRow(int recordStart, int recordEnd) {
        recordStarts[size] = recordStart;
        recordEnds[size] = recordEnd;
        return size++;
    }

    /** The same for rows whose {@link #recordStarts} and {@link #recordEnds} have been set. */
    public void addRows(int count) {
        size += count;
    }

    /** Adds rows whose cells are all empty. */
    public void addEmptyRows(int count) {
        for (int field = 0; field < starts.length; field++) {
            setEmpty(field, size, size + count);
        }
        size += count;
    }

    public void setEmpty(int field, int fromRow, int toRow) {
        setKind(field, fromRow, toRow, Cell.Kind.TEXT);
        Arrays.fill(starts[field], fromRow, toRow, 0);
        Arrays.fill(ends[field], fromRow, toRow, 0);
    }

    /** Adds a row for a record that lies elsewhere, unless it is no record at all, such as an empty row. */
    public boolean addRecord(byte[] utf8, int from, int to, RecordParser parser, Fields fields) {
        int row = size;
        int start = appendLine(utf8, from, to);
        int end = start + to - from;
        int afterLine = length;
        if (parser.scanLines(this, start, afterLine) == afterLine && size == row + 1) {
            recordEnds[row] = end;
            return true;
        }
        size = row;
        boolean added = addParsed(start, end, parser, fields);
        length = added ? length : start;
        return added;
    }

    /** The same for a range of this batch's bytes, without the short cut. */
    public boolean addParsed(int start, int end, RecordParser parser, Fields fields) {
        try {
            if (!parser.parse(bytes, start, end)) {
                return false;
            }
            int row = addRow(start, end);
            for (int field = 0; field < starts.length; field++) {
                copy(field, row, fields.get(field));
            }
        } catch (UnreadableException e) {
            markUnreadable(addRow(start, end), e.getMessage());
        }
        return true;
    }

    /** Takes back the rows from this one on, which a scanner has just added. */
    public void cutTo(int rows) {
        size = rows;
    }

    /** Adds a row that has no cells, for a record that cannot be parsed. */
    public void addUnreadable(byte[] utf8, int from, int to, String problem) {
        markUnreadable(addRow(append(utf8, from, to), length), problem);
    }

    /** Points a cell at a range of the bytes. The spaces around it may be included. */
    @SuppressWarnings("EnumOrdinal")
    public void set(int field, int row, int start, int end, Cell.Kind kind) {
        starts[field][row] = start;
        ends[field][row] = end;
        kinds[field][row] = (byte) kind.ordinal();
    }

    /** For cells that are set through {@link #starts} and {@link #ends}. */
    @SuppressWarnings("EnumOrdinal")
    public void setKind(int field, int fromRow, int toRow, Cell.Kind kind) {
        Arrays.fill(kinds[field], fromRow, toRow, (byte) kind.ordinal());
    }

    public void copy(int field, int row, Cell cell) {
        if (cell.kind() == Cell.Kind.PACKED) {
            if (packed[field].length == 0) {
                packed[field] = new long[ROWS];
            }
            packed[field][row] = cell.packed();
            set(field, row, 0, 0, Cell.Kind.PACKED);
            return;
        }
        int start = cell.indexIn(bytes);
        if (start < 0) {
            start = reserve(cell.length());
            cell.copyTo(bytes, start);
        }
        hasStructures |= cell.kind() == Cell.Kind.STRUCTURE;
        set(field, row, start, start + cell.length(), cell.kind());
    }

    public void copy(int field, int row, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        set(field, row, append(utf8, 0, utf8.length), length, Cell.Kind.TEXT);
    }

    /** Makes {@code cell} a view of one of these. */
    public void point(int field, int row, Cell cell) {
        if (is(field, row, Cell.Kind.PACKED)) {
            cell.setPacked(packed[field][row]);
            cell.spell();
        } else {
            cell.point(bytes, starts[field][row], ends[field][row], Cell.KINDS[kinds[field][row]]);
        }
    }

    /** Whether the field may have packed cells. Those have no bytes. */
    public boolean mayBePacked(int field) {
        return packed[field].length > 0;
    }

    /** {@link PackedDecimal#NONE} unless the cell is packed. */
    public long packed(int field, int row) {
        return is(field, row, Cell.Kind.PACKED) ? packed[field][row] : PackedDecimal.NONE;
    }

    /** Gives the field's packed cells their bytes, by way of a cell that it may change. */
    public void spell(int field, Cell spare) {
        for (int row = 0; mayBePacked(field) && row < size; row++) {
            if (is(field, row, Cell.Kind.PACKED)) {
                point(field, row, spare);
                copy(field, row, spare);
            }
        }
    }

    public boolean isEmpty(int field, int row) {
        return starts[field][row] == ends[field][row] && !is(field, row, Cell.Kind.PACKED);
    }

    @SuppressWarnings("EnumOrdinal")
    public boolean is(int field, int row, Cell.Kind kind) {
        return kinds[field][row] == kind.ordinal();
    }

    /** Whether any cell is an object or an array. */
    public boolean hasStructures() {
        return hasStructures;
    }

    /** Gives the field this text in each of the rows where it is empty. */
    public void fillIn(int field, Selection rows, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        int start = append(utf8, 0, utf8.length);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.rows()[i];
            if (isEmpty(field, row)) {
                set(field, row, start, length, Cell.Kind.TEXT);
            }
        }
    }

    /** By row. The array itself, for tight loops. */
    public int[] starts(int field) {
        return starts[field];
    }

    public int[] ends(int field) {
        return ends[field];
    }

    public int[] recordStarts() {
        return recordStarts;
    }

    public int[] recordEnds() {
        return recordEnds;
    }

    public byte[] record(int row) {
        return Arrays.copyOfRange(bytes, recordStarts[row], recordEnds[row]);
    }

    /** A row keeps its first problem. */
    public void markUnreadable(int row, String problem) {
        hasProblems = true;
        marks[row]++;
        problems[row] = problems[row] == null ? problem : problems[row];
    }

    /** How often the row was marked unreadable. */
    public int marks(int row) {
        return marks[row];
    }

    public boolean hasProblems() {
        return hasProblems;
    }

    /** Null for a row that can be read so far. */
    public @Nullable String problem(int row) {
        return problems[row];
    }

    /** Those of the rows that have no problem so far. */
    public Selection readable(Selection rows) {
        return hasProblems ? rows.whereEqual(marks, 0) : rows;
    }
}
