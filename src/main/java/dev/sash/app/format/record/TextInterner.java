package dev.sash.app.format.record;

import dev.sash.app.column.Dictionary;
import dev.sash.app.column.EightBytes;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Gives the cells of one field their ids in a dictionary. Only bytes that it has not seen before become a string. */
public final class TextInterner {
    private static final int HEAD_BYTES = 2 * Long.BYTES;
    private static final int FIRST_LIMIT = 1 << 14;
    private static final int LAST_LIMIT = 1 << 19;
    private static final int MOST_TAIL_BYTES = 8 << 20;

    /** A full dictionary grows if it has so many new texts, or fewer, for each old one that comes back. */
    private static final int NEW_PER_RETURN = 12;

    // An entry is three longs: a cell's first 16 bytes, and a tag, which is 0 in a free slot. From the top, a tag has
    // the cell's length, whether it is empty, whether it is missing as a value, and its id.
    private static final int ENTRY = 3;
    private static final int EMPTY = 1 << 31;
    private static final int NO_VALUE = 1 << 30;
    private static final int ID = NO_VALUE - 1;

    /** Random, so that no input can be made to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final long secondMultiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final Cell cell;
    private Dictionary dictionary = new Dictionary();
    private long[] table = new long[64 * ENTRY];
    private int slotBits = 6;
    private int entries;
    private int limit = FIRST_LIMIT;

    /** Keeps the compiler from dropping {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    // By id: where the bytes after the first 16 lie.
    private int[] tailStarts = new int[64];
    private byte[] tails = new byte[64];
    private int tailsLength;

    public TextInterner(String field) {
        this.cell = new Cell(field);
    }

    /** With {@code asValues}, {@code NA} and its like are missing too, not only an empty cell. */
    public TextColumn intern(CellBatch cells, int field, Selection selection, boolean asValues) {
        startAfreshIfLarge();
        int[] ids = new int[cells.size()];
        int[] rows = selection.rows();
        int[] starts = cells.starts(field);
        int[] ends = cells.ends(field);
        byte[] bytes = cells.bytes();
        if (entries > FIRST_LIMIT) {
            prefetch(bytes, starts, ends, selection, ids);
        }
        int entriesBefore = entries;
        int missing = asValues ? NO_VALUE : EMPTY;
        for (int i = 0; i < selection.size(); i++) {
            int row = rows[i];
            int start = starts[row];
            int length = ends[row] - start;
            if (length == 0) {
                ids[row] = Dictionary.MISSING;
                continue;
            }
            long first = word(bytes, start, length);
            long second = word(bytes, start + Long.BYTES, length - Long.BYTES);
            int at = firstEntry(first, second, bytes, start + HEAD_BYTES, start + length);
            long found = table[at + 2];
            boolean isThere = ((table[at] ^ first) | (table[at + 1] ^ second) | (found >>> Integer.SIZE ^ length)) == 0
                    && length <= HEAD_BYTES;
            int tag = isThere ? (int) found : find(at, first, second, bytes, start, start + length);
            ids[row] = (tag & missing) == 0 ? tag & ID : Dictionary.MISSING;
        }
        if (entries >= limit && limit < LAST_LIMIT && countOld(ids) * NEW_PER_RETURN >= entries - entriesBefore) {
            limit *= 2;
        }
        return new TextColumn(ids, dictionary);
    }

    /** A large table is not in the processor's cache. In a loop this short, it fetches many entries at a time. */
    private void prefetch(byte[] bytes, int[] starts, int[] ends, Selection selection, int[] slots) {
        for (int i = 0; i < selection.size(); i++) {
            int row = selection.rows()[i];
            int length = ends[row] - starts[row];
            slots[row] = firstEntry(
                    word(bytes, starts[row], length),
                    word(bytes, starts[row] + Long.BYTES, length - Long.BYTES),
                    bytes,
                    starts[row] + HEAD_BYTES,
                    ends[row]);
        }
        long sum = 0;
        for (int slot : slots) {
            sum += table[slot] + table[slot + 2];
        }
        prefetched += sum;
    }

    private static long word(byte[] bytes, int at, int count) {
        return EightBytes.firstBytes(EightBytes.at(bytes, at), count);
    }

    /** Searches from an entry on, and returns the lower half of the tag. */
    private int find(int from, long first, long second, byte[] bytes, int start, int end) {
        int length = end - start;
        int at = from;
        for (long tag = table[at + 2]; tag != 0; tag = table[at + 2]) {
            if (table[at] == first
                    && table[at + 1] == second
                    && (int) (tag >>> Integer.SIZE) == length
                    && (length <= HEAD_BYTES || hasTail((int) tag & ID, bytes, start + HEAD_BYTES, end))) {
                return (int) tag;
            }
            at = nextEntry(at);
        }
        table[at] = first;
        table[at + 1] = second;
        return add(at, bytes, start, end);
    }

    private int firstEntry(long first, long second, byte[] bytes, int tail, int end) {
        long hash = first * multiplier + second * secondMultiplier;
        for (int at = tail; at < end; at += Long.BYTES) {
            hash = mix(hash) + word(bytes, at, end - at) * secondMultiplier;
        }
        return (int) (mix(hash) >>> (Long.SIZE - slotBits)) * ENTRY;
    }

    private long mix(long hash) {
        return (hash ^ hash >>> Integer.SIZE) * multiplier;
    }

    private int nextEntry(int at) {
        return at + ENTRY == table.length ? 0 : at + ENTRY;
    }

    private boolean hasTail(int id, byte[] bytes, int from, int to) {
        return Arrays.equals(tails, tailStarts[id], tailStarts[id] + to - from, bytes, from, to);
    }

    private int add(int at, byte[] bytes, int start, int end) {
        cell.point(bytes, start, end, Cell.Kind.TEXT);
        int id = dictionary.add(cell.toString());
        if (id == tailStarts.length) {
            tailStarts = Arrays.copyOf(tailStarts, 2 * id);
        }
        int tag = (cell.length() == 0 ? EMPTY : 0) | (cell.isMissing() ? NO_VALUE : 0) | id;
        int tail = Math.max(0, end - start - HEAD_BYTES);
        if (tailsLength + tail + Long.BYTES > tails.length) {
            tails = Arrays.copyOf(tails, 2 * (tailsLength + tail + Long.BYTES));
        }
        System.arraycopy(bytes, end - tail, tails, tailsLength, tail);
        tailStarts[id] = tailsLength;
        tailsLength += tail;
        table[at + 2] = (long) (end - start) << Integer.SIZE | Integer.toUnsignedLong(tag);
        // A small table is kept emptier, since a collision costs more than the room.
        if (++entries * (entries < FIRST_LIMIT / 8 ? 8 : 2) > 1 << slotBits) {
            growTable();
        }
        return tag;
    }

    private void growTable() {
        long[] old = table;
        table = new long[2 * old.length];
        slotBits++;
        for (int from = 0; from < old.length; from += ENTRY) {
            long tag = old[from + 2];
            if (tag != 0) {
                int tail = tailStarts[(int) tag & ID];
                int end = tail + (int) (tag >>> Integer.SIZE) - HEAD_BYTES;
                int at = firstEntry(old[from], old[from + 1], tails, tail, end);
                while (table[at + 2] != 0) {
                    at = nextEntry(at);
                }
                System.arraycopy(old, from, table, at, ENTRY);
            }
        }
    }

    /**
     * Counts the ids in the dictionary's second quarter. The first has the frequent texts, which cost little to learn again.
     * Texts that come and go, such as the ids of orders, have none there, and are best served by a small table.
     */
    private int countOld(int[] ids) {
        int count = 0;
        for (int id : ids) {
            count += id >= entries / 4 && id < entries / 2 ? 1 : 0;
        }
        return count;
    }

    private void startAfreshIfLarge() {
        if (entries >= limit || tailsLength > MOST_TAIL_BYTES) {
            dictionary = new Dictionary();
            Arrays.fill(table, 0);
            entries = 0;
            tailsLength = 0;
        }
    }
}
