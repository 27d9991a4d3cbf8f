package dev.sash.app.connector.file;

import dev.sash.app.connector.sort.SortedLines;
import dev.sash.app.connector.sort.SortedText;
import dev.sash.app.format.OutputFormat;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.flink.core.fs.Path;

/**
 * Where and how a finite run's sorted lines are saved.
 *
 * @param keptIfEmpty if false, a run without lines removes the file of an earlier run, which would be taken for its own
 */
record SortedFile(Path path, OutputFormat format, SortedLines<?> lines, boolean keptIfEmpty) implements Serializable {
    SortedText newText() {
        return new SortedText(format, lines);
    }

    void save(SortedText text) {
        try {
            if (keptIfEmpty || !text.isEmpty()) {
                AtomicFile.write(path, out -> text.writeTo(out::write));
            } else if (path.getFileSystem().exists(path)) {
                path.getFileSystem().delete(path, false);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write '" + path.getPath() + "'", e);
        }
    }
}
