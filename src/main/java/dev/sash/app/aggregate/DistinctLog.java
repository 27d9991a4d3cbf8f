package dev.sash.app.aggregate;

import dev.sash.app.column.Dictionary;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The texts that the groups' {@link Distinct}s are still to be given, by their ids. They are handed over group by group,
 * so that each {@code Distinct} is fetched from memory once, and gets each id once.
 */
final class DistinctLog {
    /** Few enough to stay in the processor's cache. */
    private static final int RECENT_BITS = 12;

    /** Bounds the memory, at 8 bytes a pair. */
    private static final int MOST_PAIRS = 1 << 18;

    /** So many texts stay in that cache from being fetched to being handed over. */
    private static final int AT_ONCE = 256;

    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    /** Each a group's id above a text's id. */
    private long[] pairs = {};

    private int size;

    /** Some of the pairs, by their hashes. This keeps most repeats of a frequent text out of the log. */
    private final long[] recent = new long[1 << RECENT_BITS];

    private @Nullable Dictionary dictionary;

    /** By the id of a text, the last turn in which it was handed over. Each group has a turn of its own. */
    private long[] lastTurn = {};

    private long turn;

    /** Notes the text of each row for the group at the same index. Missing texts are left out. */
    void add(TextColumn column, Selection rows, int[] groups, Statistic[] byGroup) {
        if (!column.dictionary().equals(dictionary) || size + rows.size() > MOST_PAIRS) {
            handOver(byGroup);
            dictionary = column.dictionary();
        }
        if (size + rows.size() > pairs.length) {
            pairs = Arrays.copyOf(pairs, Math.min(MOST_PAIRS, 2 * (size + rows.size())));
        }
        int[] ids = column.ids();
        int count = size;
        for (int i = 0; i < rows.size(); i++) {
            int id = ids[rows.rows()[i]];
            long pair = id == Dictionary.MISSING ? 0 : (long) groups[i] << Integer.SIZE | id;
            int slot = (int) ((pair * GOLDEN_RATIO) >>> (Long.SIZE - RECENT_BITS));
            pairs[count] = pair;
            count += (recent[slot] != pair ? 1 : 0) & (id != Dictionary.MISSING ? 1 : 0);
            recent[slot] = pair;
        }
        size = count;
    }

    /** Empties the log. */
    void handOver(Statistic[] byGroup) {
        if (size == 0 || dictionary == null) {
            return;
        }
        if (lastTurn.length < dictionary.capacity()) {
            lastTurn = new long[dictionary.capacity()];
        }
        int[] ends = new int[byGroup.length + 1];
        int[] ids = idsByGroup(ends);
        int[] unseen = new int[AT_ONCE];
        String[] texts = new String[AT_ONCE];
        for (int group = 0, at = 0; at < size; group++) {
            turn++;
            while (at < ends[group]) {
                int count = 0;
                for (; at < ends[group] && count < AT_ONCE; at++) {
                    unseen[count] = ids[at];
                    count += lastTurn[ids[at]] != turn ? 1 : 0;
                    lastTurn[ids[at]] = turn;
                }
                dictionary.getAll(unseen, count, texts, 0);
                for (int i = 0; i < count; i++) {
                    ((Distinct) byGroup[group]).buffer(texts[i]);
                }
            }
        }
        Arrays.fill(recent, 0);
        size = 0;
    }

    /** A counting sort, which leaves the end of each group's ids in {@code ends}. */
    private int[] idsByGroup(int[] ends) {
        for (int i = 0; i < size; i++) {
            ends[(int) (pairs[i] >>> Integer.SIZE) + 1]++;
        }
        for (int group = 1; group < ends.length; group++) {
            ends[group] += ends[group - 1];
        }
        int[] ids = new int[size];
        for (int i = 0; i < size; i++) {
            ids[ends[(int) (pairs[i] >>> Integer.SIZE)]++] = (int) pairs[i];
        }
        return ids;
    }
}
