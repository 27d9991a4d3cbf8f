package dev.sash.app.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A short cut for the usual message: a valid object in ASCII, with no nesting and no escapes. Anything else it
 * declines, and leaves to Jackson.
 */
final class FlatJson {
    private static final int DECLINED = -1;
    private static final int LONGEST_TOKEN = 100;
    private static final byte[][] LITERALS = {"null".getBytes(UTF_8), "true".getBytes(UTF_8), "false".getBytes(UTF_8)};

    private final byte[][] names;
    private final long[] firstWords;
    private final Cell[] cells;

    FlatJson(Fields fields) {
        this.names = fields.names().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
        this.firstWords = Arrays.stream(names)
                .mapToLong(name -> EightBytes.at(name, 0, name.length))
                .toArray();
        this.cells = fields.names().stream().map(fields::get).toArray(Cell[]::new);
    }

    /** Fills the cells from the object that opens at {@code from}. If it declines, it may have filled some. */
    boolean parse(byte[] bytes, int from, int to) {
        int at = from;
        do {
            int name = afterSpaces(bytes, at + 1, to);
            int afterName = name < to && bytes[name] == '"' ? afterString(bytes, name, to) : DECLINED;
            if (afterName == DECLINED || afterName - name > LONGEST_TOKEN) {
                return false;
            }
            int colon = afterSpaces(bytes, afterName, to);
            int value = afterSpaces(bytes, colon + 1, to);
            int afterValue = value < to && bytes[colon] == ':' ? afterValue(bytes, value, to) : DECLINED;
            if (afterValue == DECLINED) {
                return false;
            }
            fill(indexOf(bytes, name + 1, afterName - 1), bytes, value, afterValue);
            at = afterSpaces(bytes, afterValue, to);
        } while (at < to && bytes[at] == ',');
        return at < to && bytes[at] == '}' && afterSpaces(bytes, at + 1, to) == to;
    }

    private int indexOf(byte[] bytes, int from, int to) {
        long word = EightBytes.at(bytes, from, to);
        for (int i = 0; i < names.length; i++) {
            if (firstWords[i] == word
                    && names[i].length == to - from
                    && (to - from <= Long.BYTES || Arrays.equals(names[i], 0, to - from, bytes, from, to))) {
                return i;
            }
        }
        return DECLINED;
    }

    private void fill(int field, byte[] bytes, int from, int to) {
        if (field == DECLINED || bytes[from] == 'n') {
            return;
        }
        int quote = bytes[from] == '"' ? 1 : 0;
        boolean number = quote == 0 && bytes[from] <= '9';
        cells[field].point(bytes, from + quote, to - quote, number ? Cell.Kind.JSON_NUMBER : Cell.Kind.TEXT);
    }

    private static int afterValue(byte[] bytes, int from, int to) {
        if (bytes[from] == '"') {
            return afterString(bytes, from, to);
        }
        if (bytes[from] <= '9') {
            return afterNumber(bytes, from, to);
        }
        for (byte[] literal : LITERALS) {
            if (Arrays.equals(literal, 0, literal.length, bytes, from, Math.min(to, from + literal.length))) {
                return from + literal.length;
            }
        }
        return DECLINED;
    }

    private static int afterString(byte[] bytes, int quote, int to) {
        // The zeros after the end count as control characters, so the loop ends.
        for (int at = quote + 1; ; at += Long.BYTES) {
            long word = EightBytes.at(bytes, at, to);
            long stops = EightBytes.equalTo('"', word)
                    | EightBytes.equalTo('\\', word)
                    | EightBytes.below(' ', word)
                    | EightBytes.notAscii(word);
            if (stops != 0) {
                int stop = at + EightBytes.first(stops);
                return stop < to && bytes[stop] == '"' ? stop + 1 : DECLINED;
            }
        }
    }

    private static int afterNumber(byte[] bytes, int from, int to) {
        int first = bytes[from] == '-' ? from + 1 : from;
        int end = afterDigits(bytes, first, to);
        if (end == first || (bytes[first] == '0' && end > first + 1)) {
            return DECLINED;
        }
        if (end < to && bytes[end] == '.') {
            int point = end;
            end = afterDigits(bytes, point + 1, to);
            if (end == point + 1) {
                return DECLINED;
            }
        }
        return end - from <= LONGEST_TOKEN ? end : DECLINED;
    }

    private static int afterDigits(byte[] bytes, int from, int to) {
        for (int at = from; ; at += Long.BYTES) {
            long stops = EightBytes.notDigits(EightBytes.at(bytes, at, to));
            if (stops != 0) {
                return at + EightBytes.first(stops);
            }
        }
    }

    private static int afterSpaces(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] <= ' ' && (bytes[at] == ' ' || Framing.isBreak(bytes[at]))) {
            at++;
        }
        return at;
    }
}
