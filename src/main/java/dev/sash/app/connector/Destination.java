package dev.sash.app.connector;

import dev.sash.app.format.OutputFormat;
import dev.sash.app.format.output.Lines;
import dev.sash.app.format.output.RejectLines;
import dev.sash.app.format.output.RowLines;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import dev.sash.app.model.UsageException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One output of a query.
 *
 * @param named whether the user gave the location. If not, Sash has placed it beside the results
 * @param format null for the one that suits the location
 * @param rawCsv whether CSV holds each text as it is, also one that a spreadsheet would take for a formula
 * @param table in a database, that of the results. Those of rejects and alerts are named after it
 */
public record Destination(
        Content content,
        Location location,
        boolean named,
        @Nullable OutputFormat format,
        boolean rawCsv,
        @Nullable String table) {
    /** What an output holds. */
    public enum Content {
        RESULTS,
        REJECTS,
        ALERTS,
        CHART;

        /** The word for it in the names of files, topics and tables. */
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public RowLines rowLines(OutputFormat chosen, Columns columns) {
        return new RowLines(chosen.lines(columns.names(), rawCsv), columns);
    }

    public Lines<Reject> rejectLines(OutputFormat chosen) {
        return new RejectLines(chosen.lines(RejectLines.NAMES, rawCsv));
    }

    /** The format for an output that takes one row at a time, and so cannot line up a table. */
    public OutputFormat unaligned(OutputFormat chosen) {
        if (chosen == OutputFormat.TABLE) {
            throw new UsageException(
                    "A table is for the console or one file, not for " + location + ". Use the format jsonl or csv.");
        }
        return chosen;
    }

    /** The failure for a location that cannot be used. */
    public UsageException refused(String why) {
        return new UsageException(
                "'" + location.shown() + "' " + why + ". Name another place with " + location.label() + ".");
    }
}
