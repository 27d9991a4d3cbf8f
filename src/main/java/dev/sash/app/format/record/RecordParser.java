package dev.sash.app.format.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Finds the fields of one record, given as UTF-8. */
public interface RecordParser {
    /**
     * Fills the parser's {@link Fields}.
     *
     * @return false for what is no record at all, such as an empty row
     */
    boolean parse(byte[] bytes, int from, int to) throws UnreadableException;

    /**
     * A short cut: adds a row to the batch for each line of its bytes from {@code from} on, until one is not of the usual
     * kind, does not end before {@code to}, or the batch is full. It must agree with {@link #parse}.
     *
     * @return the index after the line feed of the last row that it added, or {@code from}
     */
    default int scanLines(CellBatch batch, int from, int to) {
        return from;
    }

    /** The required fields that no record has had so far. Empty where a header or a schema has settled them. */
    default List<String> unseen() {
        return List.of();
    }

    /** The names of a record's fields, as far as it can be read, for messages to the user. */
    default List<String> names(String record) {
        return List.of();
    }

    /** Whether a record that is no event is the header again, as in files that were joined. */
    default boolean isHeader(String record) {
        return false;
    }

    /** False for a binary format, whose records have no encoding and no line ends. */
    default boolean readsText() {
        return true;
    }

    /** A record as a reject shows it. Any thread may call this. */
    default String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The whole record as one JSON object. */
    String toJson(String record);

    /** The same from bytes to UTF-8, where a format may take a short cut. */
    default byte[] toJson(byte[] bytes, int from, int to) {
        return toJson(text(bytes, from, to)).getBytes(UTF_8);
    }

    /** Every cell of a table's row; nothing in other formats. */
    default List<String> cells(String record) {
        return List.of();
    }

    default DecimalMark usualMark() {
        return DecimalMark.POINT;
    }

    /** Whether a readable record that ends the input with this byte is sure to be whole. */
    default boolean isWholeAfter(byte last) {
        return Framing.isBreak(last);
    }
}
