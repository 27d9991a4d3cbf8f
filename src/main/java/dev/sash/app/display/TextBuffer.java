package dev.sash.app.display;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Arrays;

/** Builds text as UTF-8. Unlike a {@code StringBuilder}, it makes no object for everyday texts and numbers. */
public final class TextBuffer {
    private static final int DIGITS_OF_A_LONG = 18;

    private byte[] bytes;
    private int length;

    public TextBuffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** The array itself. Appending may replace it by a longer copy. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Cuts the text to so many bytes. */
    public void setLength(int shorter) {
        length = shorter;
    }

    /** Makes room at the end for bytes that the caller sets, and returns where they start. */
    public int reserve(int count) {
        if (count > bytes.length - length) {
            grow(count);
        }
        length += count;
        return length - count;
    }

    private void grow(int count) {
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, count), length + length / 2));
    }

    public void appendByte(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
    }

    public void append(byte[] source, int from, int to) {
        int at = reserve(to - from);
        System.arraycopy(source, from, bytes, at, to - from);
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(String text) {
        int at = reserve(text.length());
        byte[] target = bytes;
        int bits = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            target[at + i] = (byte) c;
            bits |= c;
        }
        if (bits >= 0x80) {
            length = at;
            append(text.getBytes(UTF_8));
        }
    }

    /** Whether each byte from an index on is true in a table of all 256. */
    public boolean hasOnly(boolean[] allowed, int from) {
        boolean all = true;
        for (int at = from; at < length; at++) {
            all &= allowed[bytes[at] & 0xff];
        }
        return all;
    }

    /** Appends what {@link Decimals#toText} gives. */
    public void appendValue(Object value) {
        if (value instanceof Long whole && whole == whole.intValue()) {
            appendDecimal(whole, 0);
        } else if (value instanceof BigDecimal number
                && number.scale() >= 0
                && Math.max(number.scale(), number.precision()) <= DIGITS_OF_A_LONG) {
            long units = number.scaleByPowerOfTen(number.scale()).longValue();
            int scale = number.scale();
            for (; scale > 0 && units % 10 == 0; scale--) {
                units /= 10;
            }
            appendDecimal(units, scale);
        } else {
            append(Decimals.toText(value));
        }
    }

    /** Appends {@code units / 10^scale}, with all of those places. Neither may have more than 18 digits. */
    public void appendDecimal(long units, int scale) {
        long left = Math.abs(units);
        int digits = scale + 1;
        while (digits < DIGITS_OF_A_LONG && left >= Decimals.tenTo(digits)) {
            digits++;
        }
        if (units < 0) {
            appendByte('-');
        }
        int start = reserve(scale > 0 ? digits + 1 : digits);
        int point = scale > 0 ? length - scale - 1 : -1;
        for (int at = length - 1; at >= start; at--) {
            if (at == point) {
                bytes[at] = '.';
            } else {
                long tenth = left / 10;
                bytes[at] = (byte) ('0' + left - 10 * tenth);
                left = tenth;
            }
        }
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
