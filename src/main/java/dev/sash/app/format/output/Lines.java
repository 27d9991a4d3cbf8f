package dev.sash.app.format.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.OutputFormat;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Writes values as lines of text, without line ends. Not thread-safe: each subtask has a copy. */
public interface Lines<T> extends Serializable {
    /** The line above all others, if the format has one. */
    @Nullable
    String header();

    /** Appends the value's line. */
    void write(T value, TextBuffer out);

    default String line(T value) {
        return new String(utf8(value), UTF_8);
    }

    default byte[] utf8(T value) {
        TextBuffer out = new TextBuffer(256);
        write(value, out);
        return out.toBytes();
    }

    /** Table lines are not yet aligned: {@link TableAligner} does that. */
    static RowLines ofRows(OutputFormat format, Columns columns) {
        return new RowLines(format.lines(columns.names()), columns);
    }

    static Lines<Reject> ofRejects(OutputFormat format) {
        return new RejectLines(format.lines(RejectLines.NAMES));
    }
}
