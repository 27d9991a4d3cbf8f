package dev.sash.app.connector.console;

import dev.sash.app.connector.Connector;
import dev.sash.app.connector.Destination;
import dev.sash.app.connector.Input;
import dev.sash.app.connector.InputContext;
import dev.sash.app.connector.Location;
import dev.sash.app.connector.Output;
import dev.sash.app.connector.OutputContext;
import dev.sash.app.connector.file.FileInput;
import dev.sash.app.connector.file.PipeConnector;
import dev.sash.app.connector.sort.SortedRows;
import dev.sash.app.format.DecoderSpec;
import dev.sash.app.format.OutputFormat;
import dev.sash.app.format.RecordStream;
import dev.sash.app.format.output.RowLines;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import dev.sash.app.model.UsageException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads standard input, and writes to standard output and standard error. */
public final class ConsoleConnector implements Connector {
    private static final String STANDARD_INPUT = "standard input";

    @Override
    public Input input(Location from, InputContext context) {
        Path file = StandardInput.redirectedFile(context.stdin());
        return file == null
                ? pipe(from, context.stdin()).input(from, context)
                : new FileInput(
                                file,
                                STANDARD_INPUT,
                                context.decoder(),
                                context.settings().disorderMillis())
                        .withIndex(context.settings().index());
    }

    @Override
    public @Nullable Path file(Location from) {
        return StandardInput.redirectedFile(System.in);
    }

    @Override
    public void forEach(Location from, DecoderSpec spec, InputStream stdin, BiConsumer<Decoded, RecordStream> action) {
        Path file = StandardInput.redirectedFile(stdin);
        if (file == null) {
            pipe(from, stdin).forEach(from, spec, stdin, action);
        } else {
            new FileInput(file, STANDARD_INPUT, spec, 0L).forEach(action);
        }
    }

    private static PipeConnector pipe(Location from, @Nullable InputStream stdin) {
        if (!from.text().equals(Location.CONSOLE)) {
            throw new UsageException(from + " can be written to, but not read. Standard input is -");
        }
        return new PipeConnector(STANDARD_INPUT, StandardInput.isTerminal(stdin));
    }

    @Override
    public Output<Row> rows(Destination to, Columns columns, OutputContext context) {
        ConsoleStream stream = streamOf(to, context);
        boolean results = to.content() == Destination.Content.RESULTS;
        OutputFormat format = Objects.requireNonNullElse(
                to.format(), results && stream.isInteractive() ? OutputFormat.TABLE : OutputFormat.JSONL);
        RowLines lines = to.rowLines(format, columns);
        return results && context.finite()
                ? new SortedConsole(stream, format, new SortedRows(lines))
                : new LiveConsole<>(stream, format, lines);
    }

    @Override
    public Output<Reject> rejects(Destination to, OutputContext context) {
        return new LiveConsole<>(streamOf(to, context), OutputFormat.JSONL, to.rejectLines(OutputFormat.JSONL));
    }

    private static ConsoleStream streamOf(Destination to, OutputContext context) {
        return new ConsoleStream(context.terminal(), to.location().isStandardError());
    }

    @Override
    public String beside(Location results, Destination.Content content) {
        return Location.STANDARD_ERROR;
    }
}
