package dev.sash.app.sink;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A finite run's rows on standard output: sorted, and only once the run has succeeded. */
public final class SortedConsole implements Output<Row> {
    private final Terminal terminal;
    private final Lines<Row> lines;
    private final Order<Row> order;
    private final SortedText text;

    public SortedConsole(Terminal terminal, Format format, Columns columns) {
        this.terminal = terminal;
        this.lines = Lines.ofRows(format, columns);
        this.order = Order.ofRows(columns);
        this.text = new SortedText(format, lines.header());
    }

    @Override
    public void attach(DataStream<Row> rows, String name, Channel toClient) {
        toClient.send(RunWriter.runsOf(rows, name, lines, order), name, text::add);
    }

    @Override
    public String place() {
        return "standard output";
    }

    @Override
    public void finish(String summary) {
        try {
            text.writeTo(terminal::printLines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        text.close();
    }
}
