package dev.sash.app.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.CellBatch;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the usual rows of a table as JSON objects, from bytes to bytes. It must agree with {@link CsvParser#toJson}. */
final class CsvToJson {
    private static final byte[] END = {'"', '}'};

    /** For each column, all that stands between the cell before and its own. */
    private final byte[][] beforeCell;

    private final CsvScanner scanner;
    private final CellBatch cells;
    private final TextBuffer written = new TextBuffer(256);

    CsvToJson(Header header) {
        int columns = header.names().size();
        this.beforeCell = new byte[columns][];
        for (int column = 0; column < columns; column++) {
            String name = new String(escaped(header.names().get(column)), UTF_8);
            beforeCell[column] = ((column == 0 ? "{\"" : "\",\"") + name + "\":\"").getBytes(UTF_8);
        }
        this.scanner = new CsvScanner(
                header.separator(), columns, IntStream.range(0, columns).toArray());
        this.cells = new CellBatch(columns);
    }

    /** Null if the row is not of the kind that {@link CsvScanner} takes. */
    byte @Nullable [] convert(byte[] row, int from, int to) {
        cells.clear();
        cells.appendLine(row, from, to);
        if (scanner.scan(cells, 0, cells.length()) != to - from + 1 || cells.size() != 1) {
            return null;
        }
        written.setLength(0);
        for (int column = 0; column < beforeCell.length; column++) {
            written.append(beforeCell[column]);
            writeCell(cells.bytes(), cells.starts(column)[0], cells.ends(column)[0]);
        }
        written.append(END);
        return written.toBytes();
    }

    private void writeCell(byte[] bytes, int from, int to) {
        if (standsAsItIs(bytes, from, to)) {
            written.append(bytes, from, to);
        } else {
            written.append(escaped(Cell.tidy(new String(bytes, from, to - from, UTF_8))));
        }
    }

    private static byte[] escaped(String text) {
        return JsonStringEncoder.getInstance().quoteAsUTF8(text);
    }

    /** Whether it is ASCII with nothing to trim or to escape. */
    private static boolean standsAsItIs(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] < ' ' || bytes[at] == '"' || bytes[at] == '\\') {
                return false;
            }
        }
        return from == to || (bytes[from] != ' ' && bytes[to - 1] != ' ');
    }
}
