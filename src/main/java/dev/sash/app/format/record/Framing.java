package dev.sash.app.format.record;

import dev.sash.app.column.EightBytes;

/** Finds where a record ends, without parsing it. By default a record is a line. */
public class Framing {
    public static final int INCOMPLETE = -1;

    /**
     * The index after the record that starts at {@code from}, or {@link #INCOMPLETE} if more bytes are needed.
     *
     * @param last whether no more will come
     */
    public int end(byte[] bytes, int from, int limit, boolean last) {
        return endOfLine(bytes, from, limit);
    }

    /** Like {@link #end}, for the next bytes of a record that is too long to keep. */
    public int endOfRest(byte[] bytes, int from, int limit) {
        return endOfLine(bytes, from, limit);
    }

    /** Whether a line that a scanner takes for a whole record is one. */
    public boolean isByLines() {
        return true;
    }

    /** Whether the record found last may hold line breaks. */
    public boolean spansLines() {
        return false;
    }

    /**
     * A line break that ends a record whatever came before these bytes, or {@link #INCOMPLETE} if none is sure to.
     *
     * @param before the break is looked for up to here; after it come a longest record's bytes, or all that are left
     */
    public int sureEnd(byte[] bytes, int before) {
        return endOfLine(bytes, 0, before);
    }

    /** Whether a byte between records, other than a line break, belongs to none. */
    public boolean isFiller(byte b) {
        return false;
    }

    public static int endOfLine(byte[] bytes, int from, int limit) {
        int end = nextBreakOr('\n', bytes, from, limit);
        return end < limit ? end : INCOMPLETE;
    }

    public static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The index of the next line break or {@code other}, else {@code limit}. */
    public static int nextBreakOr(char other, byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = EightBytes.at(bytes, at, limit);
            long found =
                    EightBytes.equalTo('\n', word) | EightBytes.equalTo('\r', word) | EightBytes.equalTo(other, word);
            if (found != 0) {
                return at + EightBytes.first(found);
            }
        }
        return limit;
    }
}
