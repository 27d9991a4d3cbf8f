package dev.sash.app.teach.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Row;
import dev.sash.app.teach.chart.ChartData.Series;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartDataTest {
    private static final List<String> KEY = List.of("key");

    private static Columns columns(List<String> identity, String... values) {
        return new Columns(KEY, List.of(values), identity, identity, ZoneOffset.UTC);
    }

    private static Row row(String key, long second, Object... cells) {
        return new Row(key, second * 1000, second * 1000 + 1000, cells, false);
    }

    private static ChartData chart(Columns columns, int limit, List<Row> rows) {
        ChartRows held = new ChartRows(columns, limit);
        rows.forEach(held::add);
        return ChartData.of("", "", columns, held);
    }

    @Test
    void drawsOnlyTheRowsThatStand() {
        ChartData chart = chart(
                columns(KEY, "count", "pane", "revision"),
                10,
                List.of(
                        row("a", 0, 1L, "on_time", 0L),
                        row("a", 0, 2L, "late", 1L),
                        row("a", 5, 9L, "on_time", 0L),
                        new Row("a", 5000, 6000, new Object[] {null, "withdrawn", null}, true)));

        assertThat(chart.columns()).containsExactly("count");
        assertThat(chart.series()).containsExactly(new Series("a", List.of(0L), List.of(1000L), List.of(List.of(2L))));
        assertThat(chart.leftOut()).isEmpty();
    }

    @Test
    void aCorrectedRankingReplacesTheKeyThatHeldTheRank() {
        ChartData chart = chart(
                columns(List.of("rank"), "count", "rank", "pane", "revision"),
                10,
                List.of(row("a", 0, 3L, 1L, "on_time", 0L), row("c", 0, 4L, 1L, "late", 1L)));

        assertThat(chart.series()).extracting(Series::name).containsExactly("c");
    }

    @Test
    void keepsTheLargestKeysAndSaysWhatItLeftOut() {
        List<Row> rows = IntStream.range(0, 205)
                .mapToObj(i -> row("k" + i, 0, (long) i, "text"))
                .toList();

        ChartData chart = chart(columns(KEY, "count", "first_page"), 1000, rows);

        assertThat(chart.series())
                .extracting(Series::name)
                .hasSize(200)
                .startsWith("k204")
                .endsWith("k5");
        assertThat(String.join(" ", chart.leftOut())).contains("first_page holds text", "5 keys with 5 rows");
    }

    @Test
    void pastItsLimitTheLatestWindowsGoWholeInAnyOrder() {
        List<Row> rows = new ArrayList<>();
        IntStream.range(0, 30).forEach(i -> rows.add(row("k" + i % 3, i / 3, 1L)));
        Collections.shuffle(rows, new Random(6));

        ChartData chart = chart(columns(KEY, "count"), 10, rows);

        assertThat(chart.series()).hasSize(3).extracting(Series::starts).containsOnly(List.of(0L, 1000L, 2000L));
        assertThat(chart.leftOut()).singleElement().asString().contains("21 rows", "1970-01-01T00:00:03Z");
    }
}
