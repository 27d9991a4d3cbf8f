package dev.sash.app.format.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.column.EightBytes;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.display.TextBuffer;
import java.text.Normalizer;
import java.util.Set;

/** One field of the record being read, as UTF-8 and without the spaces around it. Reused from record to record. */
public final class Cell {
    public enum Kind {
        TEXT,
        /** Always written with a decimal point, whatever the file's other numbers do. */
        JSON_NUMBER,
        /** A JSON object or array. */
        STRUCTURE,
        /** A binary format's number, which has no text until it is {@linkplain #spell spelled}. */
        PACKED
    }

    private static final Set<String> MISSING =
            Set.of("", "-", "NA", "N/A", "n/a", "#N/A", "\\N", "null", "NULL", "NaN", "nan");
    private static final int LONGEST_MISSING = 4;
    static final Kind[] KINDS = Kind.values();

    private final String name;
    private byte[] own = new byte[32];
    private byte[] bytes = own;
    private int start;
    private int length;

    /** An index in {@link #KINDS}, since storing a reference costs the garbage collector a memory barrier. */
    private int kind;

    private long packed;
    private final TextBuffer digits = new TextBuffer(0);

    public Cell(String name) {
        this.name = name;
    }

    public static Cell of(String name, String text) {
        Cell cell = new Cell(name);
        cell.set(text, Kind.TEXT);
        return cell;
    }

    /** The text as a cell would hold it. */
    public static String tidy(String text) {
        return of("", text).toString();
    }

    /** Takes UTF-8 without copying it. */
    public void point(byte[] utf8, int from, int to, Kind newKind) {
        hold(utf8, from, to - from, newKind);
        // Bytes outside ASCII are negative.
        if (from < to && (utf8[from] <= ' ' || utf8[to - 1] <= ' ')) {
            trim();
        }
    }

    private void trim() {
        while (length > 0 && at(0) >= 0 && isPadding((char) at(0))) {
            start++;
            length--;
        }
        while (length > 0 && at(length - 1) >= 0 && isPadding((char) at(length - 1))) {
            length--;
        }
        if (length > 0 && (at(0) < 0 || at(length - 1) < 0)) {
            String text = new String(bytes, start, length, UTF_8);
            set(text, kind());
        }
    }

    /** Where it starts in an array, or -1 if it is not a view of that one. */
    int indexIn(byte[] array) {
        return bytes == array ? start : -1;
    }

    public void copyTo(byte[] target, int at) {
        System.arraycopy(bytes, start, target, at, length);
    }

    /** Like {@link #point}, for text that is not yet known to be valid. */
    public void pointChecked(byte[] utf8, int from, int to) throws UnreadableException {
        for (int at = from; at < to; at += Long.BYTES) {
            if (EightBytes.notAscii(EightBytes.at(utf8, at, to)) != 0) {
                set(Utf8.decode(utf8, from, to), Kind.TEXT);
                return;
            }
        }
        point(utf8, from, to, Kind.TEXT);
    }

    public void set(String text, Kind newKind) {
        set(text.toCharArray(), 0, text.length(), newKind);
    }

    public void set(char[] chars, int offset, int count, Kind newKind) {
        int from = offset;
        int to = offset + count;
        while (from < to && isPadding(chars[from])) {
            from++;
        }
        while (from < to && isPadding(chars[to - 1])) {
            to--;
        }
        if (own.length < to - from) {
            own = new byte[Math.max(to - from, 2 * own.length)];
        }
        for (int i = from; i < to; i++) {
            if (chars[i] >= 0x80) {
                byte[] encoded = new String(chars, from, to - from).getBytes(UTF_8);
                hold(encoded, 0, encoded.length, newKind);
                return;
            }
            own[i - from] = (byte) chars[i];
        }
        hold(own, 0, to - from, newKind);
    }

    /** Takes a {@link PackedDecimal}. */
    public void setPacked(long number) {
        packed = number;
        setEmpty(Kind.PACKED);
    }

    long packed() {
        return packed;
    }

    /** Makes a packed number the text that JSON would have. Any other cell stays as it is. */
    public Cell spell() {
        if (kind() == Kind.PACKED) {
            digits.setLength(0);
            digits.appendDecimal(PackedDecimal.units(packed), PackedDecimal.scale(packed));
            hold(digits.array(), 0, digits.length(), Kind.JSON_NUMBER);
        }
        return this;
    }

    public void setEmpty(Kind newKind) {
        hold(bytes, 0, 0, newKind);
    }

    @SuppressWarnings("EnumOrdinal")
    private void hold(byte[] utf8, int from, int count, Kind newKind) {
        // The test costs less than storing a reference.
        if (bytes != utf8) {
            bytes = utf8;
        }
        kind = newKind.ordinal();
        start = from;
        length = count;
    }

    public static boolean isPadding(char c) {
        if (c > ' ' && c < '\u00a0') {
            return false;
        }
        return c == 0 || c == '\ufeff' || Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    /** The field's name, as the call spells it. */
    public String name() {
        return name;
    }

    /** In bytes. */
    public int length() {
        return length;
    }

    public byte at(int index) {
        return bytes[start + index];
    }

    public Kind kind() {
        return KINDS[kind];
    }

    public boolean isMissing() {
        return length <= LONGEST_MISSING && MISSING.contains(toString());
    }

    /** For a field of numbers. In one of texts, Nan is a name. */
    public boolean isMissingInAnyCase() {
        return MISSING.stream().anyMatch(toString()::equalsIgnoreCase);
    }

    public UnreadableException unreadable(String problem) {
        return new UnreadableException(describe() + " " + problem);
    }

    public String describe() {
        return UnreadableException.quote(toString()) + " in " + name;
    }

    /** An accent is one text whether it is a character of its own or part of its letter. */
    @Override
    public String toString() {
        String text = new String(bytes, start, length, UTF_8);
        return text.length() == length ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** Digits and punctuation typed full-width, no-break spaces and the typographic minus, as ASCII. */
    public String toAscii() {
        char[] ascii = toString().toCharArray();
        for (int i = 0; i < ascii.length; i++) {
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
