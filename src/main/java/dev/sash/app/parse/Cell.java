package dev.sash.app.parse;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field of the record being read, without the spaces around it. Reused from record to record. */
final class Cell {
    enum Kind {
        TEXT,
        /** Always written with a decimal point, whatever the file's other numbers do. */
        JSON_NUMBER,
        /** A JSON object or array. */
        STRUCTURE
    }

    private static final Set<String> MISSING = Set.of("", "-", "NA", "N/A", "n/a", "null", "NULL", "NaN", "nan");
    private static final int LONGEST_MISSING = 4;
    private static final char FIRST_COMBINING_MARK = '\u0300';
    private static final int REMEMBERED = 1 << 13;
    private static final int LONGEST_REMEMBERED = 64;

    private final String name;
    private char[] chars = new char[32];
    private int length;
    private Kind kind = Kind.TEXT;
    private @Nullable String[] remembered = {};

    Cell(String name) {
        this.name = name;
    }

    static Cell of(String name, String text) {
        Cell cell = new Cell(name);
        cell.set(text.toCharArray(), 0, text.length(), Kind.TEXT);
        return cell;
    }

    /** The text as a cell would hold it. */
    static String tidy(String text) {
        return of("", text).toString();
    }

    void set(char[] source, int offset, int count, Kind newKind) {
        int from = offset;
        int to = offset + count;
        while (from < to && isPadding(source[from])) {
            from++;
        }
        while (from < to && isPadding(source[to - 1])) {
            to--;
        }
        length = to - from;
        if (length > chars.length) {
            chars = new char[Math.max(length, 2 * chars.length)];
        }
        System.arraycopy(source, from, chars, 0, length);
        kind = newKind;
    }

    void setEmpty(Kind newKind) {
        length = 0;
        kind = newKind;
    }

    static boolean isPadding(char c) {
        if (c > ' ' && c < '\u00a0') {
            return false;
        }
        return c == 0 || c == '\ufeff' || Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** The field's name, as the call spells it. */
    String name() {
        return name;
    }

    char[] chars() {
        return chars;
    }

    int length() {
        return length;
    }

    Kind kind() {
        return kind;
    }

    boolean isMissing() {
        return length <= LONGEST_MISSING && MISSING.contains(text());
    }

    /** For a field of numbers. In one of texts, Nan is a name. */
    boolean isMissingInAnyCase() {
        return MISSING.stream().anyMatch(text()::equalsIgnoreCase);
    }

    /** Like {@link #toString}, but a text that was seen lately is the same object, which knows its hash already. */
    String text() {
        if (length > LONGEST_REMEMBERED) {
            return toString();
        }
        if (remembered.length == 0) {
            remembered = new String[REMEMBERED];
        }
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = 31 * hash + chars[i];
        }
        int slot = (hash ^ (hash >>> 13)) & (REMEMBERED - 1);
        String text = remembered[slot];
        if (text == null || !holds(text)) {
            text = toString();
            remembered[slot] = text;
        }
        return text;
    }

    private boolean holds(String text) {
        if (text.length() != length) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (text.charAt(i) != chars[i]) {
                return false;
            }
        }
        return true;
    }

    UnreadableException unreadable(String problem) {
        return new UnreadableException(describe() + " " + problem);
    }

    String describe() {
        return UnreadableException.quote(toString()) + " in " + name;
    }

    /** An accent is one text whether it is a character of its own or part of its letter. */
    @Override
    public String toString() {
        String text = new String(chars, 0, length);
        for (int i = 0; i < length; i++) {
            if (chars[i] >= FIRST_COMBINING_MARK) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** Digits and punctuation typed full-width, no-break spaces and the typographic minus, as ASCII. */
    String toAscii() {
        char[] ascii = Arrays.copyOf(chars, length);
        for (int i = 0; i < length; i++) {
            char c = ascii[i];
            if (c >= '\uff01' && c <= '\uff5e') {
                ascii[i] = (char) (c - '\uff01' + '!');
            } else if (c == '\u2212') {
                ascii[i] = '-';
            } else if (Character.isSpaceChar(c)) {
                ascii[i] = ' ';
            }
        }
        return new String(ascii);
    }
}
