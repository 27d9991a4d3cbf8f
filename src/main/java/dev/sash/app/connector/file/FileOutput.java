package dev.sash.app.connector.file;

import dev.sash.app.connector.ClientChannel;
import dev.sash.app.connector.Destination;
import dev.sash.app.connector.Output;
import dev.sash.app.connector.sort.RunWriter;
import dev.sash.app.connector.sort.SortedLines;
import dev.sash.app.connector.sort.SortedText;
import dev.sash.app.format.OutputFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** One sorted file, for a finite run. It appears whole or not at all. */
final class FileOutput<T> implements Output<T> {
    private final String place;
    private final SortedFile file;
    private final SortedLines<T> lines;
    private @Nullable SortedText received;

    FileOutput(Destination to, OutputFormat format, SortedLines<T> lines) {
        this.place = to.location().shown();
        this.file = new SortedFile(fileOf(to), format, lines, to.named());
        this.lines = lines;
    }

    private static Path fileOf(Destination to) {
        Path path = FlinkPaths.of(to.location());
        try {
            FileSystem files = path.getFileSystem();
            if (to.location().text().endsWith("/")
                    || (files.exists(path) && files.getFileStatus(path).isDir())) {
                throw to.refused("is a folder, but a finite input gives one file");
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot reach " + to.location(), e);
        }
        return path;
    }

    @Override
    public void attach(DataStream<T> values, String name, ClientChannel toClient) {
        DataStream<byte[]> runs = RunWriter.runsOf(values, name, lines);
        if (toClient.isInProcess()) {
            // Only the client knows whether the whole job has succeeded.
            received = file.newText();
            toClient.send(runs, name, received::add);
            return;
        }
        runs.transform("Write " + name, Types.VOID, new SortedFileWriter(file))
                .uid("write-" + name)
                .forceNonParallel();
    }

    @Override
    public void finish(String summary) {
        if (received != null) {
            file.save(received);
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
        return place;
    }
}
