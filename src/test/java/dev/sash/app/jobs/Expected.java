package dev.sash.app.jobs;

import dev.sash.time.Bounds;
import dev.sash.time.Layout;
import dev.sash.window.GridWindows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** Each job's results, worked out in the plainest way from sums per key and window, in the form of {@link Standing}. */
final class Expected {
    private static final Comparator<Bounds> ORDER =
            Comparator.comparing(Bounds::start).thenComparing(Bounds::end);

    private final Layout layout;
    private final Map<String, TreeMap<Bounds, Long>> sums = new TreeMap<>();

    Expected(GridWindows windows) {
        this.layout = windows.layout();
    }

    /** Adds to the windows that end after {@code goneUpTo}. */
    void add(String key, long time, long value, long goneUpTo) {
        for (Bounds window : layout.windowsOf(time)) {
            if (window.end() > goneUpTo) {
                sums.computeIfAbsent(key, unused -> new TreeMap<>(ORDER)).merge(window, value, Long::sum);
            }
        }
    }

    List<String> top(int n) {
        Map<Bounds, List<String>> keys = new HashMap<>();
        sums.forEach((key, ofKey) -> ofKey.keySet()
                .forEach(window -> keys.computeIfAbsent(window, unused -> new ArrayList<>())
                        .add(key)));
        List<String> rows = new ArrayList<>();
        keys.forEach((window, ranked) -> {
            ranked.sort(Comparator.comparing(key -> -sums.get(key).get(window)));
            for (int i = 0; i < Math.min(n, ranked.size()); i++) {
                rows.add(row(ranked.get(i), window, sums.get(ranked.get(i)).get(window), i + 1));
            }
        });
        return rows.stream().sorted().toList();
    }

    List<String> trend() {
        List<String> rows = new ArrayList<>();
        sums.forEach((key, ofKey) -> ofKey.forEach((window, sum) -> {
            Long previous = ofKey.get(layout.before(window));
            rows.add(row(key, window, sum, previous, previous == null ? null : sum - previous));
        }));
        return rows.stream().sorted().toList();
    }

    /** With a row of {@code empty} for each empty window that passes the test of (last window with events, it). */
    List<String> filled(Object empty, boolean afterTheLast, BiPredicate<Bounds, Bounds> reached) {
        List<String> rows = new ArrayList<>();
        sums.forEach((key, ofKey) -> ofKey.forEach((window, sum) -> {
            rows.add(row(key, window, sum));
            if (afterTheLast || !window.equals(ofKey.lastKey())) {
                for (Bounds next = layout.after(window);
                        !ofKey.containsKey(next) && reached.test(window, next);
                        next = layout.after(next)) {
                    rows.add(row(key, next, empty));
                }
            }
        }));
        return rows.stream().sorted().toList();
    }

    private static String row(String key, Bounds window, Object... cells) {
        return key + " " + window.start() + " " + window.end() + " " + Arrays.asList(cells);
    }
}
