package dev.sash.app.sink;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** One sorted file, for a finite run. It appears whole or not at all. */
public final class FileOutput<T> implements Output<T> {
    private final Path file;
    private final Format format;
    private final Lines<T> lines;
    private final Order<T> order;
    private final boolean keptIfEmpty;
    private @Nullable SortedText received;

    private FileOutput(Path file, Format format, Lines<T> lines, Order<T> order, boolean keptIfEmpty) {
        this.file = file;
        this.format = format;
        this.lines = lines;
        this.order = order;
        this.keptIfEmpty = keptIfEmpty;
    }

    /** A file that the user has not {@code named} exists only after a run that had lines for it. */
    public static Output<Row> ofRows(Path file, Format format, Columns columns, boolean named) {
        return new FileOutput<>(file, format, Lines.ofRows(format, columns), Order.ofRows(columns), named);
    }

    public static Output<Reject> ofRejects(Path file, Format format, boolean named) {
        return new FileOutput<>(file, format, Lines.ofRejects(format), Order.ofRejects(), named);
    }

    @Override
    public void attach(DataStream<T> values, String name, Channel toClient) {
        DataStream<byte[]> runs = RunWriter.runsOf(values, name, lines, order);
        if (toClient.isInProcess()) {
            // Only the client knows whether the whole job has succeeded.
            received = new SortedText(format, lines.header());
            toClient.send(runs, name, received::add);
            return;
        }
        runs.transform(
                        "Write " + name,
                        Types.VOID,
                        new FileWriter(file.toAbsolutePath().toString(), format, lines.header(), keptIfEmpty))
                .uid("write-" + name)
                .forceNonParallel();
    }

    @Override
    public void finish(String summary) {
        if (received != null) {
            received.save(file, keptIfEmpty);
        }
    }

    @Override
    public void close() {
        if (received != null) {
            received.close();
        }
    }

    @Override
    public String place() {
        return file.toString();
    }
}
