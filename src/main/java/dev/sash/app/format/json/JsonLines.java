package dev.sash.app.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.sash.app.display.TerminalText;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.output.CellLines;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object per line. */
public final class JsonLines implements CellLines {
    private static final long serialVersionUID = 1L;

    private static final boolean[] IS_PLAIN = new boolean[256];

    static {
        for (char c = ' '; c <= '~'; c++) {
            IS_PLAIN[c] = c != '"' && c != '\\';
        }
    }

    private final byte[][] labels;

    public JsonLines(List<String> names) {

        labels = new byte[names.size()][];
        for (int i = 0; i < labels.length; i++) {
            TextBuffer label = new TextBuffer(0);
            label.append(i == 0 ? "{" : ",");
            writeText(names.get(i), label);
            label.appendByte(':');
            labels[i] = label.toBytes();
        }
    }

    @Override
    public @Nullable String header() {
        return null;
    }

    @Override
    public void writeCell(int column, @Nullable Object cell, TextBuffer out) {
        out.append(labels[column]);
        if (cell instanceof String text) {
            writeText(text, out);
        } else {
            out.appendValue(cell == null ? "null" : cell);
        }
        if (column == labels.length - 1) {
            out.appendByte('}');
        }
    }

    private static void writeText(String text, TextBuffer out) {
        out.appendByte('"');
        int start = out.length();
        out.append(text);
        if (!out.hasOnly(IS_PLAIN, start)) {
            out.setLength(start);
            out.append(TerminalText.escape(
                    new String(JsonStringEncoder.getInstance().quoteAsString(text))));
        }
        out.appendByte('"');
    }
}
