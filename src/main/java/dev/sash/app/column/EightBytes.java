package dev.sash.app.column;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes in one step. A word has the first of them lowest; a mask has the high bit of some set. */
public final class EightBytes {
    private static final VarHandle VIEW = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

    private static final long[] FIRST_BYTES = {
        0, 0xffL, 0xffffL, 0xffffffL, 0xffffffffL, -1L >>> 24, -1L >>> 16, -1L >>> 8, -1L
    };

    private EightBytes() {}

    /** The bytes from {@code at}, with zeros for those from {@code limit} on. */
    public static long at(byte[] bytes, int at, int limit) {
        int count = limit - at;
        if (at <= bytes.length - Long.BYTES) {
            long word = (long) VIEW.get(bytes, at);
            return firstBytes(word, count);
        }
        long word = 0;
        for (int i = limit - 1; i >= at; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xff);
        }
        return word;
    }

    public static long equalTo(char ascii, long word) {
        long differing = word ^ (ONES * ascii);
        return ~(((differing & LOW_BITS) + LOW_BITS) | differing | LOW_BITS);
    }

    public static long notAscii(long word) {
        return word & ~LOW_BITS;
    }

    public static long notDigits(long word) {
        long values = word ^ (ONES * '0');
        return (((values & LOW_BITS) + ONES * (0x80 - 10)) | values) & ~LOW_BITS;
    }

    /** How many bytes a mask has. */
    public static int count(long mask) {
        return (int) (((mask >>> 7) * ONES) >>> 56);
    }

    /** Which byte is the mask's first; 8 if it has none. */
    public static int first(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }

    /** The number that a word's first bytes spell, or -1 if they are not all digits. */
    public static long digits(long word, int count) {
        int unused = Long.SIZE - Byte.SIZE * count;
        if (notDigits(word) << unused != 0) {
            return -1;
        }
        long digits = (word ^ (ONES * '0')) << unused;
        long pairs = ((digits * (10 << 8 | 1)) >>> 8) & 0x00ff00ff00ff00ffL;
        long fours = ((pairs * (100 << 16 | 1)) >>> 16) & 0x0000ffff0000ffffL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /** The eight bytes from {@code at}, which the array must have. */
    public static long at(byte[] bytes, int at) {
        return (long) VIEW.get(bytes, at);
    }

    /** The word of a text of at most eight letters. */
    public static long of(String ascii) {
        return at(ascii.getBytes(US_ASCII), 0, ascii.length());
    }

    /** A word with a byte in each place. */
    public static long repeat(char ascii) {
        return ONES * ascii;
    }

    /** Keeps a word's first bytes: none for a count of 0 or less, all for 8 or more. */
    public static long firstBytes(long word, int count) {
        return word & FIRST_BYTES[Math.max(0, Math.min(count, Long.BYTES))];
    }
}
