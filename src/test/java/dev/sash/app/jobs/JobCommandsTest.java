package dev.sash.app.jobs;

import static dev.sash.app.jobs.RandomEventsTest.HOUR;
import static dev.sash.app.jobs.RandomEventsTest.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.Windows;
import dev.sash.app.cli.Cli;
import dev.sash.window.GridWindows;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.threeten.extra.Hours;

/** The commands on real Flink. A file runs in BATCH mode, and with {@code --disorder} in STREAMING mode. */
class JobCommandsTest {
    /** Two of these windows share an end. */
    private static final String WINDOWS = " --size 150m --slide 61m --zone Antarctica/Troll ";

    private final Expected sums = new Expected(RandomEventsTest.GRIDS.get(RandomEventsTest.GRIDS.size() - 1));

    @TempDir
    private Path scratch;

    private Path shuffled;

    @BeforeEach
    void writeShuffledFile() throws IOException {
        Random random = new Random(3);
        List<String> lines = new ArrayList<>(List.of("k,t,v"));
        for (int i = 0; i < 300; i++) {
            String key = "k" + random.nextInt(1 + random.nextInt(20));
            long time = START + random.nextInt(100) * HOUR / 4;
            int value = random.nextInt(-5, 6);
            lines.add(key + "," + Instant.ofEpochMilli(time) + "," + value);
            sums.add(key, time, value, Long.MIN_VALUE);
        }
        shuffled = Files.write(scratch.resolve("in.csv"), lines);
    }

    private Cli run(String command) {
        return Cli.of(command + " --from {} --time t --key k", shuffled).run().succeeded();
    }

    private static List<String> rowsOf(Cli run, String key, String... columns) {
        return run.json().stream()
                .map(row -> row.get(key).asText() + " " + millis(row.get("window_start")) + " "
                        + millis(row.get("window_end")) + " "
                        + Stream.of(columns).map(row::get).toList())
                .sorted()
                .toList();
    }

    private static long millis(JsonNode time) {
        return OffsetDateTime.parse(time.asText()).toInstant().toEpochMilli();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--parallelism 2 --lateness 1h", "--disorder 2d"})
    void top(String mode) {
        assertThat(rowsOf(run("top --n 3 --by sum:v" + WINDOWS + mode), "k", "sum_v", "rank"))
                .isEqualTo(sums.top(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--disorder 2d"})
    void trend(String mode) {
        assertThat(rowsOf(run("trend --agg sum:v" + WINDOWS + mode), "k", "sum_v", "previous", "change"))
                .isEqualTo(sums.trend());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--disorder 2d"})
    void fill(String mode) {
        assertThat(rowsOf(run("aggregate --fill --agg sum:v" + WINDOWS + mode), "k", "sum_v"))
                .isEqualTo(sums.filled(null, false, (last, next) -> true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--disorder 2d"})
    void wordcount(String mode) throws IOException {
        // In BATCH mode the zeros come from LeavingWords for the first windows, and from EmptyWindows for the second.
        assertWordcount(Windows.sliding(Hours.of(2), Hours.of(1)), "--batch 1h --size 2h " + mode);
        assertWordcount(RandomEventsTest.GRIDS.get(RandomEventsTest.GRIDS.size() - 1), "--batch 1m" + WINDOWS + mode);
    }

    private void assertWordcount(GridWindows windows, String flags) throws IOException {
        Expected counts = new Expected(windows);
        Files.readAllLines(shuffled).stream()
                .skip(1)
                .map(line -> line.split(","))
                .forEach(cells -> counts.add(cells[0], Instant.parse(cells[1]).toEpochMilli(), 1, Long.MIN_VALUE));
        Cli run = Cli.of("wordcount --from {} --time t --text k " + flags, shuffled)
                .run()
                .succeeded();
        assertThat(rowsOf(run, "word", "count"))
                .isEqualTo(counts.filled(
                        0, true, (last, next) -> windows.layout().after(last).equals(next)));
    }

    @Test
    void automaticModeRanksSessionsAsBatchModeDoes() throws IOException {
        List<String> lines = new ArrayList<>(List.of("k,t"));
        for (int i = 0; i < 300; i++) {
            lines.add((i % 3 == 0 ? "a," : "b,") + Instant.ofEpochMilli(START + i % 4 * 1000));
        }
        Files.write(shuffled, lines);

        Cli top = run("top --gap 10s --lateness 1m -D execution.runtime-mode=AUTOMATIC");

        assertThat(top.json())
                .map(row -> row.get("k").asText() + " " + row.get("count"))
                .containsExactly("b 200", "a 100");
    }

    @Test
    void wordcountGivesOneRowAWindowWhereALaterWindowEndsSooner() throws IOException {
        Path line = Files.writeString(scratch.resolve("line.csv"), "t,x\n2025-10-26T01:30:00Z,a\n");
        String call = "wordcount --from {} --time t --text x --batch 5m --size 2h --slide 80m --zone Antarctica/Troll";
        Cli whole = Cli.of(call, line).run().succeeded();
        assertThat(whole.rows("window_start")).hasSize(4).doesNotHaveDuplicates();
        assertThat(whole.out())
                .isEqualTo(Cli.of(call + " --disorder 1d", line).run().out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--size 1d", "--gap 30m"})
    void anAccumulatorMayBeLargerThanASortBuffer(String windows) throws IOException {
        // 30 MB of texts, in a file so small that it gets the least memory for sorting.
        Path file = scratch.resolve("long.csv.gz");
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8)) {
            out.write("t,u\n");
            for (int i = 0; i < 3000; i++) {
                out.write("2025-01-01T00:00:00Z," + i + "x".repeat(10_000) + "\n");
            }
        }
        Cli run = Cli.of("aggregate --from {} --time t --agg distinct:u " + windows, file)
                .run()
                .succeeded();
        assertThat(run.rows("distinct_u")).containsExactly("3000");
    }

    @Test
    void batchGivesTheSameGroupsInEachModeAndOrder() throws IOException {
        String batch = "batch --count 4 --timeout 2h --agg count,sum:v --collect v ";
        Cli first = run(batch + "--parallelism 3");
        assertThat(first.rows("count").stream().mapToInt(Integer::parseInt).sum())
                .isEqualTo(300);
        assertThat(first.rows("closed_by")).contains("count", "timeout", "end");
        assertThat(first.json())
                .allMatch(row -> millis(row.get("window_end")) - millis(row.get("window_start")) <= 2 * HOUR);

        List<String> lines = Files.readAllLines(shuffled);
        // Newest first. Records of one time keep their order, since it counts.
        lines.subList(1, lines.size())
                .sort(Comparator.comparing(line -> line.split(",")[1], Comparator.reverseOrder()));
        Files.write(shuffled, lines);
        assertThat(run(batch + "--disorder 2d").out()).isEqualTo(first.out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--disorder 2d"})
    void aGroupHasTimedOutIfAnyKeyHasARecordAfterItsTimeout(String mode) throws IOException {
        Files.writeString(shuffled, "k,t\na,1700000000000\nb,1700000000001\nc,1700000010000\n");

        assertThat(run("batch --timeout 10s " + mode).rows("k", "closed_by"))
                .containsExactly("a timeout", "b end", "c end");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--time t --parallelism 2", "--clock arrival"})
    void aQuietInputClosesTheGroupsThatAreNotFullAndThenGoesOn(String clock) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Cli run = Cli.of(
                                "batch --from socket://127.0.0.1:{} --columns t --count 2 --close-after 2s " + clock,
                                server.getLocalPort())
                        .start()) {
            server.setSoTimeout(120_000);
            try (Socket socket = server.accept()) {
                for (int round = 1; round <= 2; round++) {
                    int rows = 2 * round;
                    socket.getOutputStream()
                            .write("170000000%d\n".formatted(round).repeat(3).getBytes(UTF_8));
                    await().atMost(Duration.ofMinutes(2))
                            .until(() -> run.out().lines().count() >= rows);
                }
            }

            assertThat(run.succeeded().rows("count", "closed_by"))
                    .containsExactly("2 count", "1 end", "2 count", "1 end");
        }
    }

    @Test
    void batchByArrivalKeepsTheOrderOfAFile() throws IOException {
        Path lines = Files.write(
                scratch.resolve("lines.csv"),
                IntStream.range(0, 3000).mapToObj(String::valueOf).toList());
        Cli run = Cli.of("batch --from {} --columns n --clock arrival --count 2 --collect n", lines)
                .run()
                .succeeded();
        assertThat(run.rows("collect_n"))
                .isEqualTo(IntStream.range(0, 1500)
                        .mapToObj(i -> "[\"%d\",\"%d\"]".formatted(2 * i, 2 * i + 1))
                        .toList());
    }

    @Test
    void batchByArrivalGivesTheSameGroupsAtAnyParallelism() throws IOException {
        Path folder = Files.createDirectory(scratch.resolve("parts"));
        Files.writeString(folder.resolve("a.csv"), "n\n0\n1\n2\n");
        Files.writeString(folder.resolve("b.csv"), "n\n3\n4\n5\n");
        Cli run = Cli.of("batch --from {} --clock arrival --count 3 --collect n --parallelism 2", folder)
                .run()
                .succeeded();
        assertThat(run.rows("collect_n")).containsExactly("[\"0\",\"1\",\"2\"]", "[\"3\",\"4\",\"5\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--parallelism 3", "--disorder 2d"})
    void equalValuesShareARankAndTheNextRanksAreSkipped(String mode) throws IOException {
        Files.writeString(
                shuffled, "k,v,t\nf,,0\ne,3,0\nd,2,0\nc,2.0,0\nb,1,0\na,1,0\n".replace(",0\n", ",2025-01-01\n"));

        assertThat(run("top --size 1d --by sum:v --n 3 --ties --lowest " + mode).rows("k", "rank"))
                .containsExactly("a 1", "b 1", "c 3", "d 3");
    }

    @Test
    void aKeyNamedRankDoesNotSortTheRanking() throws IOException {
        Path ranks =
                Files.writeString(scratch.resolve("ranks.csv"), "rank,t\nz,2025-01-01\nz,2025-01-01\na,2025-01-01\n");
        Cli run = Cli.of("top --from {} --time t --key rank --size 1d", ranks)
                .run()
                .succeeded();
        assertThat(run.rows("key_rank", "rank")).containsExactly("z 1", "a 2");
    }

    @Test
    void earlyRowsCanFollowEventTimeAndARecord() throws IOException {
        Path readings = Files.writeString(scratch.resolve("readings.csv"), """
                t,temp
                2025-01-01T00:00:01Z,60
                2025-01-01T00:00:12Z,61
                2025-01-01T00:00:13Z,81
                2025-01-01T00:00:14Z,NA
                """);
        String call = "aggregate --from {} --time t --size 1m --early 10s --early-in-event-time --early-when temp>80";
        assertThat(Cli.of(call + " --disorder 0s", readings).run().succeeded().rows("count", "pane"))
                .containsExactly("2 early", "3 early", "4 on_time");
        assertThat(Cli.of(call, readings).run().succeeded().rows("count", "pane", "revision"))
                .containsExactly("4 on_time 0");
    }

    @Test
    void everyLineIsAccountedForWhateverItsWords() throws IOException {
        Path lines = Files.writeString(scratch.resolve("lines.csv"), """
                t,text
                2025-01-01T00:00:10Z,NA
                2025-01-01T00:00:11Z,
                2025-01-01T00:00:01Z,far too late
                """);
        Cli run = Cli.of("wordcount --from {} --time t --text text --size 1s --disorder 0s", lines)
                .run()
                .exited(3);
        assertThat(run.rows("word", "count")).containsExactly("NA 1", "NA 0");
        assertThat(run.err()).containsOnlyOnce("far too late").contains("2 counted", "1 rejected");
    }

    @Test
    void aWordTypedIntoASocketRisesAndFalls() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Cli run = Cli.of(
                                "wordcount --from socket://127.0.0.1:{} --batch 200ms --size 400ms",
                                server.getLocalPort())
                        .start()) {
            server.setSoTimeout(120_000);
            try (Socket typist = server.accept()) {
                typist.getOutputStream().write("hi hi\n".getBytes(UTF_8));
                await().atMost(Duration.ofMinutes(2)).until(() -> run.out().contains("\"count\":0"));
                assertThat(run.rows("word", "count")).containsExactly("hi 2", "hi 2", "hi 0");
                typist.getOutputStream().write("bye\n".getBytes(UTF_8));
            }
            assertThat(run.succeeded().rows("word", "count")).endsWith("bye 1", "bye 1", "bye 0");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            aggregate --size 1ms --fill               | --fill would add more than 10,000,000 rows
            aggregate --gap 1m --fill                 | Leave out --gap 1m
            aggregate --size 1h --fill-for 2h         | no effect without --fill
            aggregate --size 1h --fill --fill-for 1m  | --fill-for 1m spans 0 windows
            aggregate --size 1h --early-when v>high   | --early-when 'v>high' is not
            aggregate --size 1h --early-in-event-time | needs an interval
            top --size 1h --n 0                       | --n must be at least 1, but is 0
            top --size 1h --per k                     | --key must name a field besides --per k
            top --size 1h --by count,sum:v            | --by takes one aggregate
            trend --gap 1m                            | trend needs windows that follow one another
            trend --size 1h --alert -5%               | --alert '-5%' is neither
            batch                                     | batch needs --count, --timeout or both
            batch --timeout 0s                        | --timeout must be above zero
            """)
    void refusesAWrongCall(String command, String message) throws IOException {
        Path days = Files.writeString(scratch.resolve("days.csv"), "k,t,v\na,2025-01-01,1\na,2025-01-02,1\n");
        assertThat(Cli.of(command + " --from {} --time t --key k", days)
                        .run()
                        .exited(2)
                        .err())
                .contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size 10s",
                "--size 30s --slide 10s",
                "--size 10s --slide 20s",
                "--size 10s -D pipeline.operator-chaining.enabled=false -D jobmanager.scheduler=AdaptiveBatch"
            })
    void aTrendOfAWholeFileHasTheRowsAndAlertsOfItsReplay(String windows, @TempDir Path folder) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("t,k,v\n");
        for (int n = 0; n < 3000; n++) {
            // Many keys share a shard, and most miss some windows. No key has an event in the middle.
            long second = 1_700_000_000L + n / 20 + (n < 1500 ? 0 : 100);
            text.append(second + ",k" + random.nextInt(300) + "," + random.nextInt(9) + "\n");
        }
        Path file = Files.writeString(folder.resolve("trend.csv"), text);
        String call = "trend --from {} --time t --key k --agg sum:v --alert 3 --alerts {} " + windows;
        Path alerts = folder.resolve("whole.csv");
        Path replayAlerts = folder.resolve("replay.csv");

        Cli whole = Cli.of(call + " --parallelism 3", file, alerts).run().succeeded();
        Cli replay = Cli.of(call.replaceFirst(" -D .*", "") + " --disorder 0s", file, replayAlerts)
                .run()
                .succeeded();

        assertThat(whole.out()).isEqualTo(replay.out());
        assertThat(Files.readAllLines(alerts)).hasSizeGreaterThan(50).isEqualTo(Files.readAllLines(replayAlerts));
    }

    @Test
    void aTimeAndAKeyMayEachComeFromOneOfSeveralFields(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("kinds.jsonl"), """
                {"a":{"at":"2025-01-01T00:00:01Z","id":7}}
                {"a":{"at":"NA","id":"NA"},"b":{"at":1735689602,"id":"7"}}
                {"a":{"at":"2025-01-01T00:00:03Z"},"b":{"at":"2030-01-01","id":"caf\\u00e9"}}
                {"b":{"at":"2025-01-01T00:00:04Z","id":"N/A"}}
                {"a":{"id":1}}
                {"a":{"at":"2025-01-01T00:00:05Z","id":[1]},"b":{"id":2}}
                """);
        Cli run = Cli.of(
                        "aggregate --from {} --let t=coalesce(a.at,b.at) --let k=coalesce(a.id,b.id) --time t --key k"
                                + " --size 1d",
                        file)
                .run();

        assertThat(run.rows("k", "count")).containsExactly("null 1", "7 2", "café 1");
        assertThat(run.err()).contains("4 counted", "2 rejected");
    }
}
