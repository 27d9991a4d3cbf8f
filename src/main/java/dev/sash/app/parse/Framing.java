package dev.sash.app.parse;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds where a record ends, without parsing it. As it stands, a record is a line. */
class Framing {
    static final int INCOMPLETE = -1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /**
     * The index after the record that starts at {@code from}, or {@link #INCOMPLETE} if more bytes are needed.
     *
     * @param last whether no more will come
     */
    int end(byte[] bytes, int from, int limit, boolean last) {
        return endOfLine(bytes, from, limit);
    }

    /** Like {@link #end}, for the next bytes of a record that is too long to keep. */
    int endOfRest(byte[] bytes, int from, int limit) {
        return endOfLine(bytes, from, limit);
    }

    /** Whether the record found last may hold line breaks. */
    boolean spansLines() {
        return false;
    }

    /** Whether a byte between records, other than a line break, belongs to none. */
    boolean isFiller(byte b) {
        return false;
    }

    static int endOfLine(byte[] bytes, int from, int limit) {
        int end = nextBreakOr('\n', bytes, from, limit);
        return end < limit ? end : INCOMPLETE;
    }

    static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The index of the next line break or {@code other}, else {@code limit}. Looks at eight bytes a step. */
    static int nextBreakOr(char other, byte[] bytes, int from, int limit) {
        int at = from;
        for (; at + Long.BYTES <= limit; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long found = zeroBytes(word ^ (ONES * '\n'))
                    | zeroBytes(word ^ (ONES * '\r'))
                    | zeroBytes(word ^ (ONES * other));
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < limit && !isBreak(bytes[at]) && bytes[at] != other) {
            at++;
        }
        return at;
    }

    /** The lowest bit that is set lies in the first zero byte. */
    private static long zeroBytes(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }
}
