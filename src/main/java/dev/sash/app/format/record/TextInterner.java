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

    /** So many rows have their slots fetched from memory together. */
    private static final int AT_ONCE = 256;

    /** A collision costs more than the room. */
    private static final int SLOTS_PER_ENTRY = 8;

    // An entry is three longs: a cell's first 16 bytes, and a tag. From the top, a tag has the cell's length, whether
    // it is empty, whether it is missing as a value, and where its other bytes lie among the tails.
    private static final int ENTRY = 3;
    private static final int EMPTY = 1 << 31;
    private static final int NO_VALUE = 1 << 30;
    private static final int TAIL = NO_VALUE - 1;

    /** Random, so that no input can be made to collide. */
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final long secondMultiplier = ThreadLocalRandom.current().nextLong() | 1;

    private final Cell cell;

    // Of the rows in hand: their first 16 bytes, and their first slots or the ids in those.
    private final long[] firsts = new long[AT_ONCE];
    private final long[] seconds = new long[AT_ONCE];
    private final int[] guesses = new int[AT_ONCE];

    private Dictionary dictionary = new Dictionary();

    /** Ids by the hash of their bytes. A free slot has that of a missing value. */
    private int[] slots = new int[64];

    /** By id. That of a missing value is all zeros, and so is the entry of a cell without bytes. */
    private long[] entries = new long[64 * ENTRY];

    private int size;
    private int limit = FIRST_LIMIT;
    private byte[] tails = new byte[64];
    private int tailsLength;

    public TextInterner(String field) {
        this.cell = new Cell(field);
    }

    /** With {@code asValues}, {@code NA} and its like are missing too, not only an empty cell. */
    public TextColumn intern(CellBatch cells, int field, Selection selection, boolean asValues) {
        startAfreshIfLarge();
        int[] ids = new int[cells.size()];
        int[] starts = cells.starts(field);
        int[] ends = cells.ends(field);
        byte[] bytes = cells.bytes();
        int sizeBefore = size;
        int missing = asValues ? NO_VALUE : EMPTY;
        for (int from = 0; from < selection.size(); from += AT_ONCE) {
            int count = Math.min(AT_ONCE, selection.size() - from);
            guessIds(bytes, starts, ends, selection.rows(), from, count);
            setIds(bytes, starts, ends, selection.rows(), from, count, missing, ids);
        }
        if (size >= limit && limit < LAST_LIMIT && countOld(ids) * NEW_PER_RETURN >= size - sizeBefore) {
            limit *= 2;
        }
        return new TextColumn(ids, dictionary);
    }

    /** Takes the id in the first slot of each cell. The loop that fetches them is short, so that many are on their way. */
    private void guessIds(byte[] bytes, int[] starts, int[] ends, int[] rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            int start = starts[rows[from + i]];
            int length = ends[rows[from + i]] - start;
            long first = word(bytes, start, length);
            long second = word(bytes, start + Long.BYTES, length - Long.BYTES);
            firsts[i] = first;
            seconds[i] = second;
            guesses[i] = slotOf(headHash(first, second));
        }
        for (int i = 0; i < count; i++) {
            guesses[i] = slots[guesses[i]];
        }
    }

    /** Checks the guesses. A long cell is always searched for, since its hash takes in its tail. */
    private void setIds(
            byte[] bytes, int[] starts, int[] ends, int[] rows, int from, int count, int missing, int[] ids) {
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            int length = ends[row] - starts[row];
            int id = guesses[i];
            long tag = entries[id * ENTRY + 2];
            long differs = (entries[id * ENTRY] ^ firsts[i])
                    | (entries[id * ENTRY + 1] ^ seconds[i])
                    | (tag >>> Integer.SIZE ^ length);
            if (differs != 0 || length > HEAD_BYTES) {
                id = find(firsts[i], seconds[i], bytes, starts[row], ends[row]);
                tag = entries[id * ENTRY + 2];
            }
            ids[row] = ((int) tag & missing) == 0 ? id : Dictionary.MISSING;
        }
    }

    private static long word(byte[] bytes, int at, int count) {
        return EightBytes.firstBytes(EightBytes.at(bytes, at), count);
    }

    /** Adds the cell if it is new. */
    private int find(long first, long second, byte[] bytes, int start, int end) {
        int length = end - start;
        if (length == 0) {
            return Dictionary.MISSING;
        }
        int slot = firstSlot(first, second, bytes, start + HEAD_BYTES, end);
        for (int id = slots[slot]; id != Dictionary.MISSING; id = slots[slot]) {
            long tag = entries[id * ENTRY + 2];
            if (entries[id * ENTRY] == first
                    && entries[id * ENTRY + 1] == second
                    && (int) (tag >>> Integer.SIZE) == length
                    && (length <= HEAD_BYTES || hasTail((int) tag & TAIL, bytes, start + HEAD_BYTES, end))) {
                return id;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        int id = add(first, second, bytes, start, end);
        slots[slot] = id;
        if (++size * SLOTS_PER_ENTRY > slots.length) {
            growSlots();
        }
        return id;
    }

    private int firstSlot(long first, long second, byte[] bytes, int tail, int end) {
        long hash = headHash(first, second);
        for (int at = tail; at < end; at += Long.BYTES) {
            hash = mix(hash) + word(bytes, at, end - at) * secondMultiplier;
        }
        return slotOf(hash);
    }

    private long headHash(long first, long second) {
        return first * multiplier + second * secondMultiplier;
    }

    private int slotOf(long hash) {
        return (int) (mix(hash) >>> (Long.numberOfLeadingZeros(slots.length) + 1));
    }

    private long mix(long hash) {
        return (hash ^ hash >>> Integer.SIZE) * multiplier;
    }

    private boolean hasTail(int tail, byte[] bytes, int from, int to) {
        return Arrays.equals(tails, tail, tail + to - from, bytes, from, to);
    }

    private int add(long first, long second, byte[] bytes, int start, int end) {
        cell.point(bytes, start, end, Cell.Kind.TEXT);
        int id = dictionary.add(cell.toString());
        if (id * ENTRY == entries.length) {
            entries = Arrays.copyOf(entries, 2 * entries.length);
        }
        int tag = (cell.length() == 0 ? EMPTY : 0) | (cell.isMissing() ? NO_VALUE : 0) | tailsLength;
        entries[id * ENTRY] = first;
        entries[id * ENTRY + 1] = second;
        entries[id * ENTRY + 2] = (long) (end - start) << Integer.SIZE | Integer.toUnsignedLong(tag);
        int tail = end - start - HEAD_BYTES;
        if (tail > 0) {
            if (tailsLength + tail + Long.BYTES > tails.length) {
                tails = Arrays.copyOf(tails, 2 * (tailsLength + tail + Long.BYTES));
            }
            System.arraycopy(bytes, end - tail, tails, tailsLength, tail);
            tailsLength += tail;
        }
        return id;
    }

    private void growSlots() {
        slots = new int[2 * slots.length];
        for (int id = 1; id <= size; id++) {
            long tag = entries[id * ENTRY + 2];
            int tail = (int) tag & TAIL;
            int end = tail + (int) (tag >>> Integer.SIZE) - HEAD_BYTES;
            int slot = firstSlot(entries[id * ENTRY], entries[id * ENTRY + 1], tails, tail, end);
            while (slots[slot] != Dictionary.MISSING) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id;
        }
    }

    /**
     * Counts the ids in the dictionary's second quarter. The first has the frequent texts, which cost little to learn again.
     * Texts that come and go, such as the ids of orders, have none there, and are best served by a small table.
     */
    private int countOld(int[] ids) {
        int count = 0;
        for (int id : ids) {
            count += id >= size / 4 && id < size / 2 ? 1 : 0;
        }
        return count;
    }

    private void startAfreshIfLarge() {
        if (size >= limit || tailsLength > MOST_TAIL_BYTES) {
            dictionary = new Dictionary();
            Arrays.fill(slots, Dictionary.MISSING);
            size = 0;
            tailsLength = 0;
        }
    }
}
