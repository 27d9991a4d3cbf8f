package dev.sash.app.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.column.Selection;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.Utf8;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields {@code _key} and {@code _headers.NAME}, which a message has beside those of its value. */
final class MessageFields {
    private static final String KEY = "_key";
    private static final String HEADERS = "_headers.";

    private final int[] fields;
    /** Null for the key. */
    private final @Nullable String[] headers;

    /** By field, then by row. */
    private final byte[][] @Nullable [] values;

    MessageFields(List<String> names) {
        this.fields = IntStream.range(0, names.size())
                .filter(field -> isOne(names.get(field)))
                .toArray();
        this.headers = new String[fields.length];
        this.values = new byte[fields.length][Selection.MOST_ROWS][];
        for (int i = 0; i < fields.length; i++) {
            String name = names.get(fields[i]);
            headers[i] = name.equals(KEY) ? null : name.substring(HEADERS.length());
        }
    }

    /** The job's fields, of which a message's value need not have these. */
    static Fields addedTo(Fields fields) {
        return new Fields(
                fields.names(), name -> isOne(name) || !fields.required().contains(name));
    }

    private static boolean isOne(String name) {
        return name.equals(KEY) || name.startsWith(HEADERS);
    }

    /** Holds on to what the message has for them, until its value is parsed. */
    void keep(int row, Message message) {
        for (int i = 0; i < fields.length; i++) {
            String header = headers[i];
            values[i][row] = header == null ? message.key() : message.header(header);
        }
    }

    /** A field of the same name in the value comes first. */
    void fillIn(CellBatch cells) {
        for (int i = 0; i < fields.length; i++) {
            for (int row = 0; row < cells.size(); row++) {
                byte[] bytes = values[i][row];
                if (bytes != null && cells.isEmpty(fields[i], row)) {
                    byte[] text = isText(bytes)
                            ? bytes
                            : HexFormat.of().formatHex(bytes).getBytes(UTF_8);
                    cells.set(fields[i], row, cells.append(text, 0, text.length), cells.length(), Cell.Kind.TEXT);
                }
            }
            Arrays.fill(values[i], null);
        }
    }

    /** Binary keys, such as numbers, would lose bytes as text, and two of them could become one. */
    private static boolean isText(byte[] bytes) {
        for (byte b : bytes) {
            if (b >= 0 && b < ' ') {
                return false;
            }
        }
        return Utf8.isValid(bytes, 0, bytes.length);
    }
}
