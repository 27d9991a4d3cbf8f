package dev.sash.app.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Utf8;
import java.util.Arrays;

/**
 * Splits the usual rows: one line each, a cell per column, valid UTF-8, and quotes only as RFC 4180 has them. It stops
 * at any other row, which FastCSV then reads.
 *
 * <p>It looks at a block of 64 bytes at a time, as masks with a bit per byte, and notes where each cell ends.
 */
final class CsvScanner {
    /** The column of a field that the table does not have. */
    static final int ABSENT = -1;

    private static final int BLOCK = BitPlanes.BYTES;

    private final char separator;
    private final int columns;
    private final int[] columnOfField;
    private final Utf8 utf8 = new Utf8();
    private final BitPlanes planes = new BitPlanes();

    /** The index before the first cell, then the index after each cell. */
    private int[] cellEnds = new int[4 * BLOCK];

    private int count;

    private int lines;

    // The masks of the current block, as classify leaves them.
    private long separators;
    private long feeds;
    private long quotes;
    private long returns;
    private long notAscii;

    // What the block before ended with.
    private long insideQuotes;
    private long afterClosingQuote;

    private boolean anyQuotes;
    private boolean anyDoubledQuotes;

    CsvScanner(char separator, int columns, int[] columnOfField) {
        this.separator = separator;
        this.columns = columns;
        this.columnOfField = columnOfField;
    }

    int scan(CellBatch batch, int from, int to) {
        cellEnds[0] = from - 1;
        count = 1;
        lines = 0;
        insideQuotes = 0;
        afterClosingQuote = 0;
        anyQuotes = false;
        anyDoubledQuotes = false;
        findCellEnds(batch.bytes(), from, to, batch.room());
        int firstRow = batch.size();
        int rows = addRows(batch, Math.min(batch.room(), wholeRows(batch.bytes())));
        for (int field = 0; field < columnOfField.length; field++) {
            setCells(batch, field, firstRow, rows);
        }
        return cellEnds[rows * columns] + 1;
    }

    /** Stops at an unusual byte, and soon after a line with too few or too many cells. */
    private void findCellEnds(byte[] bytes, int from, int to, int mostLines) {
        for (int block = from; block < to && lines < mostLines; block += BLOCK) {
            classify(bytes, block);
            if ((quotes | insideQuotes | afterClosingQuote | returns | notAscii) == 0 && to - block >= BLOCK) {
                noteCellEnds(BitPlanes.inOrder(separators | feeds), block);
                lines += Long.bitCount(feeds);
            } else if (!checkBlock(bytes, block, to)) {
                return;
            }
            int cellsOfOpenLine = count - 1 - lines * columns;
            if (cellsOfOpenLine < 0 || cellsOfOpenLine >= columns) {
                return;
            }
        }
    }

    /** For a block with more than plain text, or the last one. Returns whether all of it is usual. */
    private boolean checkBlock(byte[] bytes, int block, int to) {
        separators = BitPlanes.inOrder(separators);
        feeds = BitPlanes.inOrder(feeds);
        long unusual = to - block >= BLOCK ? 0 : -1L << (to - block);
        if (returns != 0) {
            returns = BitPlanes.inOrder(returns);
            unusual |= returns & ~(feeds >>> 1 | (bytes[block + BLOCK] == '\n' ? Long.MIN_VALUE : 0));
        }
        if ((quotes | insideQuotes | afterClosingQuote) != 0) {
            quotes = BitPlanes.inOrder(quotes);
            unusual |= applyQuotes(block);
        }
        if (notAscii != 0) {
            notAscii = BitPlanes.inOrder(notAscii);
            unusual |= invalidText(bytes, block);
        }
        long usual = (unusual & -unusual) - 1;
        noteCellEnds((separators | feeds) & usual, block);
        lines += Long.bitCount(feeds & usual);
        return unusual == 0;
    }

    /** How many lines, from the first, have a cell per column. */
    private int wholeRows(byte[] bytes) {
        int rows = 0;
        for (int last = columns; last < count && bytes[cellEnds[last]] == '\n'; last += columns) {
            rows++;
        }
        // Two short lines can add up to one row.
        for (int cell = 1; rows != lines && cell < rows * columns; cell++) {
            if (bytes[cellEnds[cell]] == '\n' && cell % columns != 0) {
                return cell / columns;
            }
        }
        return rows;
    }

    /** Adds so many, or those before a row that may be blank, and returns their number. */
    private int addRows(CellBatch batch, int rows) {
        byte[] bytes = batch.bytes();
        int[] starts = batch.recordStarts();
        int[] ends = batch.recordEnds();
        int first = batch.size();
        int start = cellEnds[0] + 1;
        int row = 0;
        for (int last = columns; row < rows; row++, last += columns) {
            int feed = cellEnds[last];
            if (isFiller(bytes[start]) && mayBeBlank(bytes, start, feed)) {
                break;
            }
            starts[first + row] = start;
            ends[first + row] = bytes[feed - 1] == '\r' ? feed - 1 : feed;
            start = feed + 1;
        }
        batch.addRows(row);
        return row;
    }

    private void classify(byte[] bytes, int block) {
        planes.read(bytes, block);
        separators = planes.equalTo(separator);
        feeds = planes.equalTo('\n');
        quotes = planes.equalTo('"');
        returns = planes.equalTo('\r');
        notAscii = planes.notAscii();
    }

    /** Takes the separators inside quotes out of their mask, and returns the places that break the rules. */
    private long applyQuotes(int block) {
        long inside = quotes ^ quotes << 1;
        inside ^= inside << 2;
        inside ^= inside << 4;
        inside ^= inside << 8;
        inside ^= inside << 16;
        inside ^= inside << 32 ^ insideQuotes;
        separators &= ~inside;
        long opening = quotes & inside;
        long closing = quotes & ~inside;
        long afterClosing = closing << 1 | afterClosingQuote;
        long cellStarts = (separators | feeds) << 1 | (cellEnds[count - 1] == block - 1 ? 1 : 0);
        insideQuotes = inside >> (BLOCK - 1);
        afterClosingQuote = closing >>> (BLOCK - 1);
        anyQuotes = true;
        anyDoubledQuotes |= (opening & afterClosing) != 0;
        return (opening & ~(cellStarts | afterClosing))
                | (afterClosing & ~(separators | feeds | returns | quotes))
                | (inside & (feeds | returns));
    }

    private long invalidText(byte[] bytes, int block) {
        long before = block > cellEnds[0] + 1 && bytes[block - 1] < 0 ? 1 : 0;
        for (long runs = notAscii & ~(notAscii << 1 | before); runs != 0; runs &= runs - 1) {
            if (utf8.afterNonAscii(bytes, block + Long.numberOfTrailingZeros(runs)) == Utf8.INVALID) {
                return runs;
            }
        }
        return 0;
    }

    /** Four at a time, whether there are that many or not, since a loop of uneven length is mispredicted. */
    private void noteCellEnds(long mask, int block) {
        if (count + 2 * BLOCK > cellEnds.length) {
            cellEnds = Arrays.copyOf(cellEnds, 2 * cellEnds.length);
        }
        int[] ends = cellEnds;
        long left = mask;
        for (int at = count; left != 0; at += 4) {
            ends[at] = block + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            ends[at + 1] = block + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            ends[at + 2] = block + Long.numberOfTrailingZeros(left);
            left &= left - 1;
            ends[at + 3] = block + Long.numberOfTrailingZeros(left);
            left &= left - 1;
        }
        count += Long.bitCount(mask);
    }

    private boolean mayBeBlank(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isFiller(bytes[at])) {
            at++;
        }
        return at == to;
    }

    private boolean isFiller(byte b) {
        return b <= '"' || b == separator;
    }

    private void setCells(CellBatch batch, int field, int firstRow, int rows) {
        int column = columnOfField[field];
        int[] starts = batch.starts(field);
        int[] ends = batch.ends(field);
        if (column == ABSENT) {
            batch.setEmpty(field, firstRow, firstRow + rows);
            return;
        }
        batch.setKind(field, firstRow, firstRow + rows, Cell.Kind.TEXT);
        for (int row = firstRow, cell = column; row < firstRow + rows; row++, cell += columns) {
            starts[row] = cellEnds[cell] + 1;
            ends[row] = cellEnds[cell + 1];
        }
        if (column == columns - 1) {
            System.arraycopy(batch.recordEnds(), firstRow, ends, firstRow, rows);
        }
        for (int row = firstRow; anyQuotes && row < firstRow + rows; row++) {
            if (batch.bytes()[starts[row]] == '"') {
                setQuoted(batch, field, row, starts[row] + 1, ends[row] - 1);
            }
        }
    }

    private void setQuoted(CellBatch batch, int field, int row, int start, int end) {
        byte[] bytes = batch.bytes();
        if (anyDoubledQuotes && CsvFraming.nextBreakOr('"', bytes, start, end) < end) {
            batch.copy(field, row, new String(bytes, start, end - start, UTF_8).replace("\"\"", "\""));
        } else {
            batch.set(field, row, start, end, Cell.Kind.TEXT);
        }
    }
}
