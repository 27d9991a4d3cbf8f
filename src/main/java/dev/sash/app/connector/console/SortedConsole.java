package dev.sash.app.connector.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.connector.ClientChannel;
import dev.sash.app.connector.Output;
import dev.sash.app.connector.sort.RunWriter;
import dev.sash.app.connector.sort.SortedRows;
import dev.sash.app.connector.sort.SortedText;
import dev.sash.app.format.OutputFormat;
import dev.sash.app.model.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A finite run's rows on the console: sorted, and only once the run has succeeded. */
final class SortedConsole implements Output<Row> {
    private final ConsoleStream stream;
    private final SortedRows lines;
    private final SortedText text;

    SortedConsole(ConsoleStream stream, OutputFormat format, SortedRows lines) {
        this.stream = stream;
        this.lines = lines;

        this.text = new SortedText(format, lines);
    }

    @Override
    public void attach(DataStream<Row> rows, String name, ClientChannel toClient) {
        toClient.send(RunWriter.runsOf(rows, name, lines), name, text::add);
    }

    @Override
    public String place() {
        return stream.name();
    }

    @Override
    public void finish(String summary) {
        try {
            text.writeTo((utf8, from, length) -> stream.printLines(new String(utf8, from, length, UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        text.close();
    }
}
