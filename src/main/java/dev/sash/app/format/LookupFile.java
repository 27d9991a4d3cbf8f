package dev.sash.app.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.sash.app.expression.LookupTable;
import dev.sash.app.format.csv.CsvParser;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.DecimalMark;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.Event;
import dev.sash.app.model.Reject;
import dev.sash.app.model.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Gathers the records of a file, whose one key field is the table's key, into a {@link LookupTable}. */
public final class LookupFile implements BiConsumer<Decoded, RecordStream> {
    private static final int MOST_ROWS = 1_000_000;
    private static final int MOST_CELLS = 5_000_000;
    private static final int MOST_CHARS = 50_000_000;
    private static final JsonFactory JSON = new JsonFactory();

    private final String label;
    private final String keyColumn;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<String, List<String>> rows = new LinkedHashMap<>();
    private final Set<String> jsonNumbers = new HashSet<>();
    private long chars;
    private boolean hasHeader;
    private boolean hasSemicolons;

    /** @param label what messages call the table */
    public LookupFile(String label, String keyColumn) {
        this.label = label;
        this.keyColumn = keyColumn;
    }

    @Override
    public void accept(Decoded record, RecordStream stream) {
        if (record instanceof Reject reject) {
            throw new UsageException(label + " cannot be read at " + reject.origin() + ": " + reject.detail());
        }
        // A record without a key matches nothing, as in SQL.
        if (!(record instanceof Event event) || event.key().isEmpty()) {
            return;
        }
        hasHeader = stream.parser() instanceof CsvParser;
        hasSemicolons = stream.parser().usualMark() == DecimalMark.COMMA;
        chars += event.key().length();
        if (rows.put(event.key(), cellsOf(stream.asJson())) != null) {
            throw new UsageException(label + " has " + UnreadableException.quote(event.key()) + " in " + keyColumn
                    + " again at " + event.original().origin() + ". Each key may be in it only once.");
        }
        if (rows.size() > MOST_ROWS || (long) rows.size() * columns.size() > MOST_CELLS || chars > MOST_CHARS) {
            throw new UsageException(label + " is too large to keep in memory. The limits are 1 million rows, 5 million"
                    + " cells and 50 million characters. Join a larger table in Flink SQL.");
        }
    }

    private List<String> cellsOf(String json) {
        List<String> cells = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String name = token.isScalarValue() ? pathOf(parser.getParsingContext()) : "";
                if (!name.isEmpty() && !name.equalsIgnoreCase(keyColumn)) {
                    int column = columns.computeIfAbsent(name, added -> columns.size());
                    while (cells.size() <= column) {
                        cells.add("");
                    }
                    cells.set(column, token == JsonToken.VALUE_NULL ? "" : Cell.tidy(parser.getText()));
                    chars += parser.getTextLength();
                    if (token.isNumeric()) {
                        jsonNumbers.add(name);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return cells;
    }

    private static String pathOf(JsonStreamContext place) {
        String step = place.inArray() ? String.valueOf(place.getCurrentIndex()) : place.getCurrentName();
        return place.getParent().inRoot() ? step : pathOf(place.getParent()) + "." + step;
    }

    /** The table so far, under the name by which the summary calls it. */
    public LookupTable table(String name) {
        if (columns.isEmpty()) {
            throw new UsageException(label + " has no row with a column besides " + keyColumn + ".");
        }
        return new LookupTable(
                name,
                List.copyOf(columns.keySet()),
                new LookupTable.Syntax(hasHeader, hasSemicolons, Set.copyOf(jsonNumbers)),
                rows);
    }
}
