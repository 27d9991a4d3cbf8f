package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a finite run's values are written, and their lines. A value becomes the key and the body of an
 * entry in a {@link SortBuffer}, and the entry becomes a line after the sort. Values that tie stay in their subtask's
 * order. Not thread-safe.
 */
public interface SortedLines<T> extends Serializable {
    /** The line above all others, if the format has one. */
    @Nullable
    String header();

    /** Adds the parts of the key, and then appends to its {@link SortKey#body}. */
    void writeEntry(T value, SortKey key);

    /** Appends the line of the entry that starts at this index. */
    void writeLine(byte[] entries, int entry, TextBuffer out);

    /** One whose {@link #writeLine} another thread may call. */
    SortedLines<T> copy();
}
