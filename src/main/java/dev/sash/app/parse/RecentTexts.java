package dev.sash.app.parse;

import org.jspecify.annotations.Nullable;

/** Gives the same {@code String} for a short text that was seen lately: it is not made again, and knows its hash. */
final class RecentTexts {
    private static final int SLOT_BITS = 14;
    private static final int WORDS = 4;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private final long[] words = new long[WORDS << SLOT_BITS];
    private final @Nullable String[] texts = new String[1 << SLOT_BITS];

    /** A cell never ends in a zero byte, so its words also give its length. */
    String of(Cell cell) {
        if (cell.length() > WORDS * Long.BYTES) {
            return cell.toString();
        }
        long a = cell.wordAt(0);
        long b = cell.wordAt(Long.BYTES);
        long c = cell.wordAt(2 * Long.BYTES);
        long d = cell.wordAt(3 * Long.BYTES);
        long hash = (a ^ Long.rotateLeft(b, 19) ^ Long.rotateLeft(c, 37) ^ Long.rotateLeft(d, 53)) * GOLDEN_RATIO;
        int slot = (int) (((hash ^ (hash >>> 32)) * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
        int at = slot * WORDS;
        String text = texts[slot];
        if (text == null || words[at] != a || words[at + 1] != b || words[at + 2] != c || words[at + 3] != d) {
            text = cell.toString();
            texts[slot] = text;
            words[at] = a;
            words[at + 1] = b;
            words[at + 2] = c;
            words[at + 3] = d;
        }
        return text;
    }
}
