package dev.sash.app.teach.explain;

import dev.sash.app.teach.TimeLabels;
import dev.sash.time.Bounds;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/** Windows as bars of text on one axis, with an instant marked through them. */
final class TextTimeline {
    private static final int WIDTH = 72;

    private final List<Bounds> windows;
    private final long at;
    private final long from;
    private final long to;

    /** @param windows all that will be drawn; they set the scale */
    TextTimeline(List<Bounds> windows, long at) {
        this.windows = windows;
        this.at = at;
        this.from = windows.stream().mapToLong(Bounds::start).min().orElseThrow();
        this.to = windows.stream().mapToLong(Bounds::end).max().orElseThrow();
    }

    /** {@code [====|===)} for a window that holds the instant, {@code [.......)} for one that does not. */
    String bar(Bounds window) {
        char[] cells = blank().toCharArray();
        int first = column(window.start());
        int last = Math.max(first + 1, column(window.end()));
        Arrays.fill(cells, first, last, window.contains(at) ? '=' : '.');
        if (window.contains(at)) {
            cells[column(at)] = '|';
        }
        cells[first] = '[';
        cells[last] = ')';
        return new String(cells).stripTrailing();
    }

    /** A row with only the instant's mark. */
    String blank() {
        return " ".repeat(column(at)) + "|" + " ".repeat(WIDTH + 1 - column(at));
    }

    /** The axis, as many of its boundaries as have room for a label, and the instant. */
    List<String> axis(TimeLabels labels) {
        TreeSet<Long> boundaries = new TreeSet<>();
        windows.forEach(window -> boundaries.addAll(List.of(window.start(), window.end())));
        char[] line = "-".repeat(WIDTH + 1).toCharArray();
        StringBuilder names = new StringBuilder();
        long dated = at;
        for (long boundary : boundaries) {
            int column = column(boundary);
            if (names.isEmpty() || column > names.length() + 1) {
                line[column] = '+';
                boolean midnight = labels.local(boundary).toLocalTime().toNanoOfDay() == 0;
                names.append(" ".repeat(column - names.length()))
                        .append(midnight ? labels.local(boundary).toLocalDate() : labels.near(boundary, dated));
                dated = boundary;
            }
        }
        line[column(at)] = 't';
        return List.of(new String(line), names.toString());
    }

    private int column(long time) {
        return (int) Math.round((double) (time - from) / (double) (to - from) * WIDTH);
    }
}
