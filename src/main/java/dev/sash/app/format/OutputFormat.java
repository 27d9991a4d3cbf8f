package dev.sash.app.format;

import dev.sash.app.format.csv.CsvLines;
import dev.sash.app.format.json.JsonLines;
import dev.sash.app.format.output.CellLines;
import dev.sash.app.format.output.TableLines;
import dev.sash.app.model.UsageException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How results are written. */
public enum OutputFormat {
    TABLE,
    CSV,
    TSV,
    JSONL,
    /** Only as messages. */
    AVRO;

    /** The format that a file's name asks for, if any. */
    public static @Nullable OutputFormat ofFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return switch (lower.substring(Math.max(0, lower.lastIndexOf('.')))) {
            case ".csv" -> CSV;
            case ".tsv" -> TSV;
            case ".jsonl", ".ndjson", ".json" -> JSONL;
            case ".txt" -> TABLE;
            default -> null;
        };
    }

    /** Lines of cells under these names. */
    public CellLines lines(List<String> names) {
        return lines(names, false);
    }

    /** With {@code rawCsv}, text that a spreadsheet would take for a formula is written as it is. */
    public CellLines lines(List<String> names, boolean rawCsv) {
        return switch (this) {
            case TABLE -> new TableLines(names);
            case CSV -> new CsvLines(names, ',', rawCsv);
            case TSV -> new CsvLines(names, '\t', rawCsv);
            case JSONL -> new JsonLines(names);
            case AVRO -> throw new UsageException("Avro is written only to Kafka. Here, use the format jsonl or csv.");
        };
    }
}
