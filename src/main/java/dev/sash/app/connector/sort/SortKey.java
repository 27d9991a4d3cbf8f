package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Builds bytes that, compared without sign, sort as the parts that went in. */
final class SortKey {
    private enum Tag {
        FIRST,
        NEGATIVE,
        ZERO,
        POSITIVE,
        TEXT,
        LAST
    }

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final long ONES = 0x0101010101010101L;

    private final TextBuffer bytes;
    private int end;

    /** The parts are appended to these bytes. */
    SortKey(TextBuffer bytes) {
        this.bytes = bytes;
    }

    /** Ends the key. What is appended to the result takes no part in the order. */
    TextBuffer body() {
        end = bytes.length();
        return bytes;
    }

    /** Where the last {@link #body} starts. */
    int end() {
        return end;
    }

    void add(long number) {
        int at = bytes.reserve(Long.BYTES);
        LONGS.set(bytes.array(), at, number ^ Long.MIN_VALUE);
    }

    /** The number that {@link #add(long)} has put at this index. */
    static long numberAt(byte[] keys, int at) {
        return (long) LONGS.get(keys, at) ^ Long.MIN_VALUE;
    }

    /** Numbers come before texts, and texts sort by code point. */
    void add(@Nullable Object cell, boolean nullFirst) {
        if (cell == null) {
            tag(nullFirst ? Tag.FIRST : Tag.LAST);
        } else if (cell instanceof String text) {
            tag(Tag.TEXT);
            add(text, 0);
        } else if (cell instanceof Boolean truth) {
            tag(truth ? Tag.POSITIVE : Tag.ZERO);
        } else {
            add(cell instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) cell);
        }
    }

    private void add(BigDecimal number) {
        if (number.signum() == 0) {
            tag(Tag.ZERO);
            return;
        }
        int flip = number.signum() < 0 ? -1 : 0;
        BigDecimal size = number.abs().stripTrailingZeros();
        tag(flip == 0 ? Tag.POSITIVE : Tag.NEGATIVE);
        add(((long) size.precision() - size.scale()) ^ flip);
        add(size.unscaledValue().toString(), flip);
    }

    /** UTF-8 has no byte 0xFF, so adding one to each carries nothing over, and frees zero to mark the end. */
    private void add(String text, long flip) {
        int start = bytes.length();
        bytes.append(text);
        int last = bytes.reserve(Long.BYTES);
        byte[] utf8 = bytes.array();
        LONGS.set(utf8, last, 0L);
        for (int at = start; at < last; at += Long.BYTES) {
            LONGS.set(utf8, at, ((long) LONGS.get(utf8, at) + ONES) ^ flip);
        }
        utf8[last] = (byte) flip;
        bytes.setLength(last + 1);
    }

    @SuppressWarnings("EnumOrdinal")
    private void tag(Tag tag) {
        bytes.appendByte(tag.ordinal());
    }
}
