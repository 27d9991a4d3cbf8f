package dev.sash.app.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.column.EightBytes;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Utf8;
import java.util.HexFormat;

/**
 * Checks and reads strings, numbers, {@code true}, {@code false} and {@code null} for the {@link JsonScanner}. The bytes
 * must go on for at least eight after the limit.
 */
final class JsonScalars {
    static final int DECLINED = -1;

    /** Jackson has a limit on numbers, and is left to apply it. */
    private static final int LONGEST_NUMBER = 100;

    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_ESCAPE = "\\u0000".length();
    private static final long NULL = EightBytes.of("null");
    private static final long TRUE = EightBytes.of("true");
    private static final long FALSE = EightBytes.of("false");

    private static final boolean[] IS_ESCAPE = new boolean[256];

    static {
        ESCAPES.chars().forEach(letter -> IS_ESCAPE[letter] = true);
    }

    private final Utf8 utf8 = new Utf8();
    private final StringBuilder unescaped = new StringBuilder();
    private boolean hadEscapes;

    /** The index after the valid scalar at {@code from}, if that is before {@code to}; else {@link #DECLINED}. */
    int after(byte[] bytes, int from, int to) {
        byte first = bytes[from];
        int end = first == '"'
                ? afterString(bytes, from, to)
                : first <= '9' ? afterNumber(bytes, from, to) : afterLiteral(bytes, from);
        return end < to ? end : DECLINED;
    }

    private int afterString(byte[] bytes, int quote, int to) {
        hadEscapes = false;
        int at = quote + 1;
        while (at > quote && at < to) {
            long stops = stopsIn(EightBytes.at(bytes, at));
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += EightBytes.first(stops);
            if (bytes[at] == '"') {
                return at + 1;
            }
            at = at >= to ? DECLINED : bytes[at] < 0 ? utf8.afterNonAscii(bytes, at) : afterEscape(bytes, at);
        }
        return DECLINED;
    }

    /**
     * Quotes, backslashes, control characters and bytes outside ASCII. Flipping one bit puts a quote next to the controls.
     * Only the first of them is sure, since a subtraction borrows from the next byte.
     */
    private static long stopsIn(long word) {
        long controls = (word ^ EightBytes.repeat('\2')) - EightBytes.repeat('!');
        long backslashes = (word ^ EightBytes.repeat('\\')) - EightBytes.repeat('\1');
        return EightBytes.notAscii(controls | backslashes | word);
    }

    private int afterEscape(byte[] bytes, int at) {
        hadEscapes = true;
        if (bytes[at] != '\\') {
            return DECLINED;
        }
        if (bytes[at + 1] != 'u') {
            return IS_ESCAPE[bytes[at + 1] & 0xff] ? at + 2 : DECLINED;
        }
        for (int digit = at + 2; digit < at + UNICODE_ESCAPE; digit++) {
            if (!HexFormat.isHexDigit(bytes[digit] & 0xff)) {
                return DECLINED;
            }
        }
        return at + UNICODE_ESCAPE;
    }

    private static int afterNumber(byte[] bytes, int from, int to) {
        int first = bytes[from] == '-' ? from + 1 : from;
        int end = afterDigits(bytes, first, to);
        if (end == DECLINED || (bytes[first] == '0' && end > first + 1)) {
            return DECLINED;
        }
        if (bytes[end] == '.') {
            end = afterDigits(bytes, end + 1, to);
        }
        if (end != DECLINED && (bytes[end] == 'e' || bytes[end] == 'E')) {
            end = afterDigits(bytes, bytes[end + 1] == '-' || bytes[end + 1] == '+' ? end + 2 : end + 1, to);
        }
        return end - from <= LONGEST_NUMBER ? end : DECLINED;
    }

    /** Declines if there are none. */
    private static int afterDigits(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long stops = EightBytes.notDigits(EightBytes.at(bytes, at));
            if (stops != 0) {
                int end = at + EightBytes.first(stops);
                return end > from ? end : DECLINED;
            }
        }
        return DECLINED;
    }

    private static int afterLiteral(byte[] bytes, int from) {
        long word = EightBytes.at(bytes, from);
        long four = EightBytes.firstBytes(word, 4);
        if (four == NULL || four == TRUE) {
            return from + 4;
        }
        return EightBytes.firstBytes(word, 5) == FALSE ? from + 5 : DECLINED;
    }

    /** Puts the scalar that was checked last, unless that is null, into a cell of the batch's next row. */
    void setCell(CellBatch batch, int field, int from, int to) {
        byte first = batch.bytes()[from];
        if (first == '"' && hadEscapes) {
            batch.copy(field, batch.size(), unescape(new String(batch.bytes(), from + 1, to - from - 2, UTF_8)));
        } else if (first == '"') {
            batch.set(field, batch.size(), from + 1, to - 1, Cell.Kind.TEXT);
        } else {
            batch.set(field, batch.size(), from, to, first <= '9' ? Cell.Kind.JSON_NUMBER : Cell.Kind.TEXT);
        }
    }

    private String unescape(String text) {
        unescaped.setLength(0);
        int done = 0;
        for (int at = text.indexOf('\\'); at >= 0; at = text.indexOf('\\', done)) {
            unescaped.append(text, done, at);
            char kind = text.charAt(at + 1);
            done = at + (kind == 'u' ? UNICODE_ESCAPE : 2);
            unescaped.append(
                    kind == 'u'
                            ? (char) HexFormat.fromHexDigits(text, at + 2, done)
                            : ESCAPED.charAt(ESCAPES.indexOf(kind)));
        }
        return unescaped.append(text, done, text.length()).toString();
    }
}
