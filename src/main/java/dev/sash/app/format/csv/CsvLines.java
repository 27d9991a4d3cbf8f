package dev.sash.app.format.csv;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.output.CellLines;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** RFC 4180 lines in which no text is a formula to a spreadsheet, unless they are raw. */
public final class CsvLines implements CellLines {
    private static final long serialVersionUID = 1L;

    private static final String STARTS_A_FORMULA = "=+-@\t\r\n";
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+]\\d*[.,]?\\d+([eE][-+]?\\d+)?");

    private final List<String> names;
    private final char separator;
    private final boolean raw;
    private final boolean[] needsNoQuotes = new boolean[256];

    public CsvLines(List<String> names, char separator, boolean raw) {
        this.raw = raw;
        this.separator = separator;
        this.names = List.copyOf(names);

        for (int value = 0; value < needsNoQuotes.length; value++) {
            needsNoQuotes[value] = value != separator && value != '"' && value != '\r' && value != '\n';
        }
    }

    @Override
    public String header() {
        return line(names.toArray());
    }

    @Override
    public void writeCell(int column, @Nullable Object cell, TextBuffer out) {
        if (column > 0) {
            out.appendByte(separator);
        }
        if (cell instanceof String text) {
            writeText(column, text, out);
        } else if (cell != null) {
            out.appendValue(cell);
        }
    }

    private void writeText(int column, String text, TextBuffer out) {
        int start = out.length();
        out.append(guarded(text));
        // Some readers take a line that starts with # for a comment.
        if (!out.hasOnly(needsNoQuotes, start) || (column == 0 && text.startsWith("#"))) {
            out.setLength(start);
            out.append(quoted(guarded(text)));
        }
    }

    private static String quoted(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    private String guarded(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) == ' ') {
            first++;
        }
        boolean formula = !raw
                && first < text.length()
                && STARTS_A_FORMULA.indexOf(text.charAt(first)) >= 0
                && !SIGNED_NUMBER.matcher(text).matches();
        return formula ? "'" + text : text;
    }
}
