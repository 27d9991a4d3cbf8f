package dev.sash.app.column;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Texts by id. An id keeps its text for good, so work on a text can be remembered by dictionary and id. Two ids may
 * have the same text. A writer starts a new dictionary, between batches, when this one has grown large.
 *
 * <p>One thread adds, while others may read the ids of the batches that they were handed.
 */
public final class Dictionary {
    /** The id of a missing value. */
    public static final int MISSING = 0;

    private volatile @Nullable String[] texts = new String[64];
    private int size = 1;

    /** Keeps the compiler from dropping the last loop of {@link #getAll}. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    /** Returns a new id. */
    public int add(String text) {
        @Nullable String[] all = texts;
        if (size == all.length) {
            all = Arrays.copyOf(all, 2 * size);
            texts = all;
        }
        all[size] = text;
        return size++;
    }

    public @Nullable String get(int id) {
        return texts[id];
    }

    /**
     * Copies the texts of some ids, with an empty one for {@link #MISSING}. This is faster than {@link #get} for a large
     * dictionary: in loops so short, the processor fetches many texts from memory together.
     */
    public void getAll(int[] ids, int count, String[] target, int at) {
        @Nullable String[] all = texts;
        for (int i = 0; i < count; i++) {
            target[at + i] = Objects.requireNonNullElse(all[ids[i]], "");
        }
        int lengths = 0;
        for (int i = 0; i < count; i++) {
            lengths += target[at + i].length();
        }
        fetched = lengths;
    }

    /** Every id so far is below this. */
    public int capacity() {
        return texts.length;
    }
}
