package dev.sash.app.connector.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.format.OutputFormat;
import dev.sash.app.format.output.Lines;
import dev.sash.app.format.output.RowLines;
import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SortingTest {
    private static final Columns BY_KEY =
            new Columns(List.of("k"), List.of("n", "pad"), List.of("k"), List.of("k"), ZoneOffset.UTC);

    private static <T> List<String> sorted(List<T> values, SortedLines<T> lines) throws Exception {
        RunWriter<T> writer = new RunWriter<>(lines);
        try (OneInputStreamOperatorTestHarness<T, byte[]> harness = new OneInputStreamOperatorTestHarness<>(writer);
                SortedText text = new SortedText(OutputFormat.CSV, lines)) {
            harness.open();
            for (T value : values) {
                harness.processElement(value, 0);
            }
            writer.endInput();
            harness.extractOutputValues().forEach(text::add);
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            text.writeTo(all::write);
            return all.toString(UTF_8)
                    .lines()
                    .skip(lines.header() == null ? 0 : 1)
                    .toList();
        }
    }

    @Test
    void rowsThatSpillComeOutByWindowAndKeyWithRevisionsInOrder() throws Exception {
        Random random = new Random(1);
        List<Row> rows = new ArrayList<>();
        // About 30 MB, with some lines longer than a reader's buffer.
        for (long n = 0; n < 30_000; n++) {
            long start = random.nextInt(20) - 10;
            String pad = "x".repeat(n % 500 == 0 ? 20_000 : 900);
            String key = List.of("", "a", "ab", "b", "B", "é", "10", "9").get(random.nextInt(8));
            rows.add(new Row(key, start, start + 1 + random.nextInt(2), new Object[] {n, pad}, false));
        }
        RowLines lines = Lines.ofRows(OutputFormat.CSV, BY_KEY);
        List<String> expected = rows.stream()
                .sorted(Comparator.comparingLong(Row::start)
                        .thenComparingLong(Row::end)
                        .thenComparing(Row::key))
                .map(lines::line)
                .toList();
        List<String> got = sorted(rows, new SortedRows(lines));
        assertThat(got.size()).isEqualTo(expected.size());
        assertThat(Arrays.mismatch(got.toArray(), expected.toArray())).isEqualTo(-1);
    }

    @Test
    void keysOfEveryLengthSortByTheirLastCharacterAndALineMayOutgrowARun() throws Exception {
        List<Row> rows = new ArrayList<>();
        for (int length = 0; length < 30; length++) {
            for (String last : List.of("é", "b", "a")) {
                String pad = "x".repeat(rows.size() == 40 ? 5 << 20 : 1);
                rows.add(new Row("k".repeat(length) + last, 0, 1, new Object[] {1L, pad}, false));
            }
        }
        assertThat(sorted(rows, new SortedRows(Lines.ofRows(OutputFormat.CSV, BY_KEY))))
                .map(line -> line.substring(0, line.indexOf(',')))
                .isEqualTo(rows.stream().map(Row::key).sorted().toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void aSortedLineHasItsWindowWhateverTheLengthOfItsKey(OutputFormat format) throws Exception {
        Random random = new Random(2);
        List<Row> rows = new ArrayList<>();
        for (int n = 0; n < 5000; n++) {
            String key = "k".repeat(n % 2 == 0 ? 1 : 235 + random.nextInt(25)) + random.nextInt(100_000);
            rows.add(new Row(key, -random.nextInt(3), 1, new Object[] {1L, "x"}, false));
        }
        RowLines lines = Lines.ofRows(format, BY_KEY);

        assertThat(sorted(rows, new SortedRows(lines)))
                .isEqualTo(rows.stream()
                        .sorted(Comparator.comparingLong(Row::start).thenComparing(Row::key))
                        .map(lines::line)
                        .toList());
    }

    @Test
    void valuesSortAsNumbersWithMissingOnesLast() throws Exception {
        Columns columns = new Columns(List.of(), List.of("v"), List.of(), List.of("v"), ZoneOffset.UTC);
        List<Row> rows = new ArrayList<>();
        rows.add(new Row("", 0, 1, new Object[] {null}, false));
        rows.add(new Row("", 0, 1, new Object[] {9L}, false));
        for (String number : "10 -0.5 0 -10 0.05 -9.5 -9 100.5 -0.55 1E+2 0.5".split(" ")) {
            rows.add(new Row("", 0, 1, new Object[] {new BigDecimal(number)}, false));
        }
        assertThat(sorted(rows, new SortedRows(Lines.ofRows(OutputFormat.CSV, columns))))
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .containsExactly(
                        "-10", "-9.5", "-9", "-0.55", "-0.5", "0", "0.05", "0.5", "9", "10", "100", "100.5", "");
    }

    @Test
    void rejectsSortByFileAndLine() throws Exception {
        List<Reject> rejects = List.of("b.csv:2", "a.csv:10", "a.csv:9").stream()
                .map(origin -> new Reject(Reject.Reason.LATE, "", origin, "", 1, 0))
                .toList();
        assertThat(sorted(rejects, new SortedRejects(Lines.ofRejects(OutputFormat.CSV))))
                .map(line -> line.split(",")[2])
                .containsExactly("a.csv:9", "a.csv:10", "b.csv:2");
    }
}
