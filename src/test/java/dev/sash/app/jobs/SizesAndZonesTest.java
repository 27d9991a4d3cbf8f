package dev.sash.app.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.app.cli.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Several sizes, and a zone per key, must give the rows of a run for each size and zone. */
class SizesAndZonesTest {
    private static final List<String> ZONES = List.of("America/New_York", "Asia/Kathmandu");

    @TempDir
    Path folder;

    private Path file;

    /** Times without a zone, around New York's change of clocks. */
    @BeforeEach
    void writeFile() throws IOException {
        Random random = new Random(11);
        List<String> lines = new ArrayList<>(List.of("k,tz,t"));
        for (int i = 0; i < 80; i++) {
            LocalDateTime time = LocalDateTime.of(2025, 3, 7, 0, 7).plusHours(random.nextInt(100));
            lines.add("k" + random.nextInt(3) + "," + ZONES.get(random.nextInt(2)) + "," + time);
        }
        file = Files.write(folder.resolve("in.csv"), lines);
    }

    private Cli run(String call) {
        return Cli.of(call + " --from {} --time t", file).run().succeeded();
    }

    private static List<String> withoutSize(Cli run, Predicate<JsonNode> wanted) {
        return run.json().stream()
                .filter(wanted)
                .map(row -> ((ObjectNode) row).without("size").toString())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aggregate --key k,tz --fill --parallelism 2",
                "trend --key tz,k --disorder 1w --lateness 1h",
                "top --per tz --key k --n 2 --slide 2d --parallelism 2"
            })
    void givesTheRowsOfARunForEachSizeAndZone(String job) {
        Cli together = run(job + " --size 1d,360m --zone-field tz");

        assertThat(together.err())
                .contains("Windows of 360m start", "Windows of 1d start", "each record's zone, from tz");
        for (List<String> one : List.of(List.of("1d", ZONES.get(0)), List.of("360m", ZONES.get(1)))) {
            Cli alone = run(job + " --size " + one.get(0) + " --zone " + one.get(1) + " --where tz=" + one.get(1));
            assertThat(withoutSize(
                            together,
                            row -> one.equals(List.of(
                                    row.get("size").asText(), row.get("tz").asText()))))
                    .isNotEmpty()
                    .isEqualTo(withoutSize(alone, row -> true));
        }
    }

    @Test
    void aTimeInQuotesIsReadInEachRecordsZoneAlsoInLaterBatches() throws IOException {
        Files.writeString(
                file,
                "t,tz\n" + "2025-01-01T12:00:00Z,Asia/Tokyo\n2025-01-01T12:00:00Z,UTC\n".repeat(5000)
                        + "2025-01-01T12:00:00Z,+10:00\n2025-01-01T12:00:00Z,America/Lima\n");

        Cli run = Cli.of(
                        "aggregate --from {} --time t --zone-field tz --size 1d --filter {}",
                        file,
                        "t > '2025-01-01 15:00'")
                .run()
                .succeeded();

        assertThat(run.rows("tz", "count")).containsExactlyInAnyOrder("Asia/Tokyo 5000", "+10:00 1");
    }

    @Test
    void wordsLeaveEachSizeByItself() throws IOException {
        Files.writeString(file, "t,x\n2025-01-01T00:00:00Z,a\n");

        assertThat(run("wordcount --text x --batch 1h --size 1h,2h").rows("size", "count"))
                .containsExactly("2h 1", "1h 1", "2h 1", "1h 0", "2h 0");
    }

    @Test
    void wordsAreCountedAndTracedInTheirLinesZone() throws IOException {
        Files.writeString(file, "t,x,tz\n2025-01-01T23:00:00,a a,Asia/Kathmandu\n");
        String call = "wordcount --text x --batch 1d --size 1d --zone-field tz";

        assertThat(run(call).rows("word", "tz", "window_start", "count"))
                .containsExactly(
                        "a Asia/Kathmandu 2025-01-01T00:00:00+05:45 2", "a Asia/Kathmandu 2025-01-02T00:00:00+05:45 0");
        assertThat(run("trace " + call).out()).contains("the word 'a' lies in 1 window", "a/Asia/Kathmandu [");
    }

    @Test
    void aRecordIsLateOnlyIfItMissedEverySizeAndAnUnknownZoneIsAReject() throws IOException {
        Files.writeString(file, """
                t,tz
                2025-01-01 00:00,+01:00
                2025-01-01 00:30,+01:00
                2025-01-01 00:01,+01:00
                2030-01-01 00:00,Mars/Olympus
                2025-01-01 00:31,
                2025-01-01 01:00,+01:00
                2025-01-01 00:02,+01:00
                """);

        Cli run = Cli.of("aggregate --from {} --time t --zone-field tz --size 10m,1h --disorder 0s", file)
                .run()
                .exited(3);

        assertThat(run.rows("window_start", "size", "count"))
                .startsWith("2025-01-01T00:00:00+01:00 10m 1", "2025-01-01T00:00:00+01:00 1h 3");
        assertThat(run.err())
                .contains("4 counted (1 partly late)", "1 late, 2 unreadable")
                .contains(
                        "'Mars/Olympus' is not a time zone",
                        "the zone, tz, is missing",
                        "its time is 2025-01-01T00:02:00+01:00");
    }

    @Test
    void sessionsAndGroupsFollowTheRecordsZoneAndInputZoneStillReadsTheTimes() throws IOException {
        Files.writeString(file, "t,tz\n2025-01-01 14:50,Asia/Tokyo\n2025-01-01 15:10,Asia/Tokyo\n");

        assertThat(run("aggregate --gap 1h --size 1d --zone-field tz --input-zone UTC")
                        .rows("window_end"))
                .containsExactly("2025-01-02T00:00:00+09:00", "2025-01-02T01:10:00+09:00");
        assertThat(run("batch --count 2 --zone-field tz").rows("window_start"))
                .containsExactly("2025-01-01T14:50:00+09:00");
    }

    @Test
    void aQuietInputClosesEverySizeInEveryZone() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Cli run = Cli.of(
                                "aggregate --from socket://127.0.0.1:{} --columns t,tz --time t --zone-field tz --size 1m,1d --close-after 1s",
                                server.getLocalPort())
                        .start()) {
            server.setSoTimeout(120_000);
            try (Socket socket = server.accept()) {
                socket.getOutputStream().write("2025-01-01T23:00:00Z,Asia/Tokyo\n".getBytes(UTF_8));
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> run.out().lines().count() == 2);
            }

            assertThat(run.succeeded().rows("size", "window_end"))
                    .containsExactly("1m 2025-01-02T08:01:00+09:00", "1d 2025-01-03T00:00:00+09:00");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "--size 1h,60m | the same size twice",
                "--size 1,5h | '1,5h'",
                "--size 1h,1d --gap 5m | takes one --size",
                "--size 1h --zone UTC --zone-field tz | not both",
                "--size 1h --zone-field zt | no field 'zt'"
            })
    void refuses(String flags, String said) {
        assertThat(Cli.of("aggregate --from {} --time t " + flags, file)
                        .run()
                        .exited(2)
                        .err())
                .contains(said);
    }
}
