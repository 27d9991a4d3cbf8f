package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Entries that lie one after another in an array: the length of a {@link SortKey}, the length of a body, the key, the
 * body. An entry is named by the index at which it starts.
 */
final class SortBuffer {
    static final int HEAD = 2 * Integer.BYTES;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final TextBuffer entries;
    private final SortKey key;

    /** The array of the entries, while they are sorted. */
    private byte[] bytes = {};

    SortBuffer(int capacity) {
        this.entries = new TextBuffer(capacity + Long.BYTES);
        this.key = new SortKey(entries);
    }

    static int keyLength(byte[] entries, int entry) {
        return (int) INTS.get(entries, entry);
    }

    static int bodyStart(byte[] entries, int entry) {
        return entry + HEAD + keyLength(entries, entry);
    }

    /** Where the next entry starts. */
    static int end(byte[] entries, int entry) {
        return bodyStart(entries, entry) + (int) INTS.get(entries, entry + Integer.BYTES);
    }

    static int compareKeys(byte[] one, int entry, byte[] other, int otherEntry) {
        return Arrays.compareUnsigned(
                one, entry + HEAD, bodyStart(one, entry), other, otherEntry + HEAD, bodyStart(other, otherEntry));
    }

    byte[] bytes() {
        return entries.array();
    }

    int length() {
        return entries.length();
    }

    void clear() {
        entries.setLength(0);
    }

    <T> void add(T value, SortedLines<T> lines) {
        int entry = entries.reserve(HEAD);
        lines.writeEntry(value, key);
        int body = key.end();
        INTS.set(entries.array(), entry, body - entry - HEAD);
        INTS.set(entries.array(), entry + Integer.BYTES, entries.length() - body);
    }

    void addEntries(byte[] source, int from, int to) {
        entries.append(source, from, to);
    }

    /** The entries by their keys. Those with equal keys stay in the order in which they were added. */
    int[] sorted() {
        // Keys are read a word at a time.
        int length = entries.reserve(Long.BYTES);
        entries.setLength(length);
        bytes = entries.array();
        int[] order = new int[64];
        int count = 0;
        for (int entry = 0; entry < length; entry = end(bytes, entry)) {
            order = count < order.length ? order : Arrays.copyOf(order, 2 * count);
            order[count++] = entry;
        }
        order = Arrays.copyOf(order, count);
        sort(new RadixSort(new long[count], order), 0, count, 0);
        return order;
    }

    /**
     * Sorts entries whose keys agree up to {@code depth} by their next eight bytes, and those that tie there in the same
     * way. No key is the start of another, so keys that agree up to the end of one are equal.
     */
    private void sort(RadixSort sorter, int from, int to, int depth) {
        long[] words = sorter.words;
        int[] order = sorter.items;
        int at = depth;
        do {
            if (to - from < 2 || at >= keyLength(bytes, order[from])) {
                return;
            }
            for (int i = from; i < to; i++) {
                words[i] = word(order[i], at);
            }
            at += Long.BYTES;
        } while (!sorter.sort(from, to));
        for (int first = from, next; first < to; first = next) {
            next = first + 1;
            while (next < to && words[next] == words[first]) {
                next++;
            }
            if (next - first > 1) {
                sort(sorter, first, next, at);
            }
        }
    }

    /** Eight bytes of a key, with zeros for those after its end. */
    private long word(int entry, int at) {
        int left = keyLength(bytes, entry) - at;
        long word = left <= 0 ? 0 : (long) LONGS.get(bytes, entry + HEAD + at);
        return left >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * left));
    }
}
