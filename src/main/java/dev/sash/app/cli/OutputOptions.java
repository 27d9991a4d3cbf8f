package dev.sash.app.cli;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import dev.sash.app.sink.ErrorConsole;
import dev.sash.app.sink.Format;
import dev.sash.app.sink.Lines;
import dev.sash.app.sink.LiveConsole;
import dev.sash.app.sink.Output;
import dev.sash.app.sink.SortedConsole;
import dev.sash.app.sink.Terminal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where results and rejects go. */
final class OutputOptions {
    @Option(
            names = "--to",
            paramLabel = "OUTPUT",
            description = "A file (a folder of part files, on endless input) or kafka://host:port/topic. Default: the"
                    + " console.")
    private String to = Place.CONSOLE;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv, tsv or jsonl. Default: by the file's name; table on a terminal; else jsonl.")
    private @Nullable Format format;

    @Option(
            names = "--rejects",
            paramLabel = "OUTPUT",
            description = "Where late and unreadable records go. Default: beside the output, or standard error.")
    private @Nullable String rejects;

    Place results() {
        return new Place("--to", to, true);
    }

    Place rejects() {
        return results().beside("rejects", rejects);
    }

    /** Whether the results go to a terminal, with no format asked for. */
    boolean isForPeople(Terminal terminal) {
        return results().isConsole() && format == null && terminal.isInteractive();
    }

    Output<Row> openResults(Columns columns, Outlets outlets, Terminal terminal) {
        Place place = results();
        if (place.isConsole()) {
            Format chosen = format != null ? format : terminal.isInteractive() ? Format.TABLE : Format.JSONL;
            return outlets.finite()
                    ? new SortedConsole(terminal, chosen, columns)
                    : new LiveConsole(terminal, chosen, columns);
        }
        return outlets.rows(place, format != null ? format : formatOf(place), columns);
    }

    Output<Row> openAlerts(Place place, Columns columns, Outlets outlets, Terminal terminal) {
        if (place.isConsole()) {
            return new ErrorConsole<>(terminal, Lines.ofRows(Format.JSONL, columns));
        }
        return outlets.rows(place, formatOf(place), columns);
    }

    Output<Reject> openRejects(Outlets outlets, Terminal terminal) {
        Place place = rejects();
        if (place.isConsole()) {
            return new ErrorConsole<>(terminal, Lines.ofRejects(Format.JSONL));
        }
        // A table would cut nothing off, but no program could read the records back from it.
        Format byName = formatOf(place);
        return outlets.rejects(place, byName == Format.TABLE ? Format.JSONL : byName);
    }

    private static Format formatOf(Place place) {
        return place.isKafka() ? Format.JSONL : Objects.requireNonNullElse(Format.ofFile(place.text()), Format.JSONL);
    }
}
