package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.output.Lines;
import dev.sash.app.model.Reject;
import org.jspecify.annotations.Nullable;

/** Rejects by their origin, so that line 9 comes before line 10. An entry's body is the whole line. */
public record SortedRejects(Lines<Reject> lines) implements SortedLines<Reject> {
    @Override
    public @Nullable String header() {
        return lines.header();
    }

    @Override
    public void writeEntry(Reject reject, SortKey key) {
        String origin = reject.origin();
        int digits = origin.length();
        while (digits > 0 && Character.isDigit(origin.charAt(digits - 1))) {
            digits--;
        }
        key.add(origin.substring(0, digits), true);
        key.add(origin.length());
        key.add(origin.substring(digits), true);
        lines.write(reject, key.body());
    }

    @Override
    public void writeLine(byte[] entries, int entry, TextBuffer out) {
        out.append(entries, SortBuffer.bodyStart(entries, entry), SortBuffer.end(entries, entry));
    }

    @Override
    public SortedRejects copy() {
        return this;
    }
}
