package dev.sash.app.column;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** A hash table of texts that lie in the caller's array, each as UTF-8 and then {@link #END}. It makes no objects. */
public final class TextSlots {
    /** UTF-8 has no such byte. */
    public static final int END = 0xff;

    /** With a random seed, so that no input can be made to collide. */
    private static final Hasher64 HASH =
            Hashing.komihash5_0(ThreadLocalRandom.current().nextLong());

    /** The lower half of a text's hash, above its start plus one. */
    private long[] slots;

    private int size;

    /** Keeps the compiler from dropping {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    public TextSlots(int expectedTexts) {
        slots = new long[2 * Integer.highestOneBit(expectedTexts + expectedTexts / 2 + 1)];
    }

    public static long hash(byte[] bytes, int from, int to) {
        return HASH.hashBytesToLong(bytes, from, to - from);
    }

    /** In a loop of its own, this lets the processor fetch many slots from memory together. */
    public void prefetch(long hash) {
        prefetched += slots[(int) hash & (slots.length - 1)];
    }

    /** Gives the text in this range a slot, unless an equal one has one. Returns where the text with the slot starts. */
    public int putIfAbsent(long hash, byte[] bytes, int from, int to) {
        int slot = (int) hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int other = (int) slots[slot] - 1;
            if (slots[slot] >> Integer.SIZE == (int) hash
                    && Arrays.equals(bytes, other, other + to - from, bytes, from, to)) {
                return other;
            }
        }
        slots[slot] = hash << Integer.SIZE | (from + 1);
        if (4L * ++size > 3L * slots.length) {
            grow();
        }
        return from;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (long entry : old) {
            int slot = (int) (entry >> Integer.SIZE) & (slots.length - 1);
            while (entry != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] |= entry;
        }
    }
}
