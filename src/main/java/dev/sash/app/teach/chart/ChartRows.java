package dev.sash.app.teach.chart;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Keys;
import dev.sash.app.model.Row;
import dev.sash.time.Bounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows that stand at the end of a run, in bounded memory. Past the limit the latest windows go, whole, so that
 * what is drawn has no holes whatever the order of the rows.
 */
final class ChartRows {
    private static final Comparator<Bounds> BY_END =
            Comparator.comparingLong(Bounds::end).thenComparingLong(Bounds::start);

    private final Columns columns;
    private final int limit;
    private final TreeMap<Bounds, Map<List<@Nullable Object>, Row>> byWindow = new TreeMap<>(BY_END);
    private int held;
    private long serial;
    private long leftOut;
    private @Nullable Bounds firstLeftOut;

    ChartRows(Columns columns, int limit) {
        this.columns = columns;
        this.limit = limit;
    }

    void add(Row row) {
        Bounds window = new Bounds(row.start(), row.end());
        if (firstLeftOut != null && BY_END.compare(window, firstLeftOut) >= 0) {
            leftOut++;
            return;
        }
        Map<List<@Nullable Object>, Row> rows = byWindow.computeIfAbsent(window, any -> new HashMap<>());
        held -= rows.size();
        if (row.withdrawn()) {
            rows.remove(identity(row));
        } else {
            rows.put(identity(row), row);
        }
        held += rows.size();
        if (held > limit) {
            firstLeftOut = byWindow.lastKey();
            int dropped = byWindow.pollLastEntry().getValue().size();
            held -= dropped;
            leftOut += dropped;
        }
    }

    /** By the window's end, then its start. */
    List<Row> standing() {
        return byWindow.values().stream()
                .flatMap(rows -> rows.values().stream())
                .toList();
    }

    long leftOut() {
        return leftOut;
    }

    @Nullable
    Bounds firstLeftOut() {
        return firstLeftOut;
    }

    private List<@Nullable Object> identity(Row row) {
        if (!columns.values().contains("revision")) {
            // Without revisions no row replaces another, not even of two batches with the same times.
            return List.of(serial++);
        }
        List<@Nullable String> keys = Keys.unpack(row.key(), columns.keys().size());
        List<@Nullable Object> identity = new ArrayList<>();
        for (String column : columns.identity()) {
            int key = columns.keys().indexOf(column);
            identity.add(key >= 0 ? keys.get(key) : row.cells()[columns.values().indexOf(column)]);
        }
        return identity;
    }
}
