package dev.sash.app.teach.explain;

import dev.sash.app.teach.TimeLabels;
import dev.sash.app.teach.explain.Explanation.Line;
import dev.sash.time.Bounds;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explanations as plain ASCII text, which survives any terminal and any paste. */
public final class ExplanationText {
    private static final int WIDTH = 96;
    private static final int SHOWN_AT_EACH_END = 3;
    private static final int MOST_SHOWN = 10;
    private static final String INDENT = "  ";

    private final PrintWriter out;
    private final TimeLabels labels;

    public ExplanationText(PrintWriter out, TimeLabels labels) {
        this.out = out;
        this.labels = labels;
    }

    public void printHeading(String title, List<String> remarks) {
        out.println(title);
        remarks.forEach(this::printNote);
    }

    public void print(Explanation explanation) {
        out.println();
        out.println(explanation.headline());
        if (!explanation.windows().isEmpty()) {
            out.println();
            printTable(windowRows(explanation.windows()));
        }
        out.println();
        printTimeline(explanation);
        out.println();
        out.println(INDENT + "The arithmetic, in " + explanation.units() + ":");
        List<List<String>> rows = new ArrayList<>();
        for (Line line : explanation.arithmetic()) {
            rows.add(List.of(
                    INDENT + line.name(), line.rule().isEmpty() ? "" : "= " + line.rule(), "= " + line.numbers()));
        }
        printTable(rows);
        out.println();
        explanation.notes().forEach(this::printNote);
    }

    private List<List<String>> windowRows(List<Bounds> windows) {
        long firstEnd = windows.stream().mapToLong(Bounds::end).min().orElseThrow();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("#", "start", "end", "lasts", "epoch seconds", ""));
        int expected = 0;
        for (int index : shown(windows)) {
            if (index > expected) {
                rows.add(List.of("", String.format(Locale.ROOT, "... %,d more", index - expected), "", "", "", ""));
            }
            expected = index + 1;
            Bounds window = windows.get(index);
            rows.add(List.of(
                    Integer.toString(index + 1),
                    labels.full(window.start()),
                    labels.full(window.end()),
                    TimeLabels.length(window.end() - window.start()),
                    "[" + TimeLabels.seconds(window.start()) + ", " + TimeLabels.seconds(window.end()) + ")",
                    windows.size() > 1 && window.end() == firstEnd ? "closes first" : ""));
        }
        return rows;
    }

    private void printTimeline(Explanation explanation) {
        List<Bounds> windows = explanation.windows();
        List<Bounds> drawn = Stream.concat(shown(windows).stream().map(windows::get), explanation.around().stream())
                .sorted(Comparator.comparingLong(Bounds::start).thenComparingLong(Bounds::end))
                .toList();
        TextTimeline timeline = new TextTimeline(drawn, explanation.at());
        int margin = Integer.toString(windows.size()).length() + 2;
        int expected = 0;
        for (Bounds window : drawn) {
            int index = windows.indexOf(window);
            if (index > expected) {
                out.println(INDENT + padded(":", margin) + timeline.blank().stripTrailing());
            }
            expected = Math.max(expected, index + 1);
            out.println(INDENT + padded(index < 0 ? "" : Integer.toString(index + 1), margin) + timeline.bar(window));
        }
        timeline.axis(labels).forEach(line -> out.println(INDENT + padded("", margin) + line));
    }

    /** The positions of all windows, or of the first and last few. */
    private static List<Integer> shown(List<Bounds> windows) {
        int count = windows.size();
        return IntStream.range(0, count)
                .filter(index -> count <= MOST_SHOWN || index < SHOWN_AT_EACH_END || index >= count - SHOWN_AT_EACH_END)
                .boxed()
                .toList();
    }

    private void printTable(List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length() + 2);
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(INDENT);
            for (int column = 0; column < widths.length; column++) {
                line.append(padded(row.get(column), widths[column]));
            }
            out.println(line.toString().stripTrailing());
        }
    }

    private void printNote(String note) {
        StringBuilder line = new StringBuilder(INDENT + "*");
        for (String word : note.split(" ", -1)) {
            if (line.length() + 1 + word.length() > WIDTH) {
                out.println(line);
                line = new StringBuilder(INDENT + " ");
            }
            line.append(' ').append(word);
        }
        out.println(line);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
