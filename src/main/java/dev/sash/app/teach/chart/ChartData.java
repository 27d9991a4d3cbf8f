package dev.sash.app.teach.chart;

import dev.sash.app.model.Columns;
import dev.sash.app.model.IsoTimes;
import dev.sash.app.model.Row;
import dev.sash.app.teach.KeyText;
import dev.sash.time.Bounds;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the page is given.
 *
 * @param zone as a browser names it
 * @param series the largest first
 * @param leftOut a sentence for each part of the results that is not in the page
 */
record ChartData(
        String title, String summary, String zone, List<String> columns, List<Series> series, List<String> leftOut) {
    static final int MOST_KEYS = 200;
    private static final List<String> NOT_RESULTS = List.of("pane", "revision");

    /** One key's windows, and a list of values for each column. */
    record Series(String name, List<Long> starts, List<Long> ends, List<List<@Nullable Number>> values) {
        double weight() {
            return values.stream()
                    .limit(1)
                    .flatMap(List::stream)
                    .mapToDouble(value -> value == null ? 0 : Math.abs(value.doubleValue()))
                    .sum();
        }
    }

    static ChartData of(String title, String summary, Columns columns, ChartRows held) {
        List<Row> rows = held.standing();
        List<String> leftOut = new ArrayList<>();
        List<Integer> drawn = new ArrayList<>();
        for (int i = 0; i < columns.values().size(); i++) {
            int column = i;
            String name = columns.values().get(column);
            if (NOT_RESULTS.contains(name)) {
                continue;
            }
            if (rows.stream().anyMatch(row -> row.cells()[column] instanceof String)) {
                leftOut.add("The column " + name + " holds text, so it is not drawn.");
            } else {
                drawn.add(column);
            }
        }
        List<Series> all = ranked(rows, columns, drawn);
        List<String> names = drawn.stream().map(columns.values()::get).toList();
        if (all.size() > MOST_KEYS) {
            List<Series> rest = all.subList(MOST_KEYS, all.size());
            leftOut.add(String.format(
                    Locale.ROOT,
                    "Only the %d keys with the largest totals are in this page. Left out: %,d keys with %,d rows.",
                    MOST_KEYS,
                    rest.size(),
                    rest.stream().mapToLong(series -> series.starts.size()).sum()));
        }
        Bounds cut = held.firstLeftOut();
        if (cut != null) {
            leftOut.add(String.format(
                    Locale.ROOT,
                    "There are too many rows for one page. Left out: %,d rows, from the window that starts at %s on.",
                    held.leftOut(),
                    IsoTimes.format(cut.start(), columns.zone())));
        }
        List<Series> kept = all.subList(0, Math.min(MOST_KEYS, all.size()));
        return new ChartData(title, summary, browserName(columns.zone()), names, kept, leftOut);
    }

    private static List<Series> ranked(List<Row> rows, Columns columns, List<Integer> drawn) {
        return rows.stream().collect(Collectors.groupingBy(Row::key)).entrySet().stream()
                .map(key -> series(name(key.getKey(), columns), key.getValue(), drawn))
                .map(series -> Map.entry(series, -series.weight()))
                .sorted(Map.Entry.<Series, Double>comparingByValue()
                        .thenComparing(Map.Entry::getKey, Comparator.comparing(Series::name)))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Series series(String name, List<Row> rows, List<Integer> drawn) {
        List<List<@Nullable Number>> values = new ArrayList<>();
        for (int column : drawn) {
            List<@Nullable Number> numbers = new ArrayList<>(rows.size());
            rows.forEach(row -> numbers.add((Number) row.cells()[column]));
            values.add(numbers);
        }
        return new Series(
                name,
                rows.stream().map(Row::start).toList(),
                rows.stream().map(Row::end).toList(),
                values);
    }

    private static String name(String key, Columns columns) {
        return columns.keys().isEmpty() ? "all events" : KeyText.of(key, columns);
    }

    private static String browserName(ZoneId zone) {
        ZoneId plain = zone.normalized();
        return plain.equals(ZoneOffset.UTC) ? "UTC" : plain.getId();
    }
}
