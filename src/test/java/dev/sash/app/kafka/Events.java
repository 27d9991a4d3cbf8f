package dev.sash.app.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.linesOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.app.cli.Cli;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Events with the fields t, k and v, at seconds since {@link #START}, and their rows in a short form. */
public final class Events {
    static final long START = Instant.parse("2024-03-01T00:00:00Z").getEpochSecond();
    static final long DAY = 86_400;

    /** Counts by key in windows of 10s. */
    public static final String COUNT = "aggregate --from {} --time t --key k --size 10s";

    /** Makes an endless job quick to show its rows. */
    public static final String QUICK = " --idle 1s -D execution.checkpointing.interval=300ms";

    private Events() {}

    public static String event(long second, String key) {
        return "{\"t\":\"" + Instant.ofEpochSecond(START + second) + "\",\"k\":\"" + key + "\",\"v\":" + second + "}";
    }

    public static List<String> at(String key, long... seconds) {
        return LongStream.of(seconds).mapToObj(second -> event(second, key)).toList();
    }

    /** So many events in each second from {@code from} up to {@code to}, spread over seven keys. */
    public static List<String> between(long from, long to, int perSecond) {
        return LongStream.range(from * perSecond, to * perSecond)
                .mapToObj(i -> event(i / perSecond, "k" + i % 7))
                .toList();
    }

    /** What {@link #COUNT} must give, worked out without Sash. */
    public static List<String> countsOf(Collection<String> events) {
        Map<String, Long> counts = new TreeMap<>();
        for (String line : events) {
            JsonNode event = Cli.parse(line);
            counts.merge(event.get("k").asText() + " " + event.get("v").asLong() / 10 * 10, 1L, Long::sum);
        }
        return counts.entrySet().stream()
                .map(count -> count.getKey() + " " + count.getValue())
                .toList();
    }

    /** Each row as its key, the second at which its window starts, and its count. */
    public static List<String> counts(List<String> rows) {
        return columns(rows, "k", "window_start", "count");
    }

    static List<String> columns(List<String> rows, String... names) {
        return rows.stream()
                .map(Cli::parse)
                .map(row -> Arrays.stream(names).map(name -> cell(row, name)).collect(Collectors.joining(" ")))
                .toList();
    }

    private static String cell(JsonNode row, String name) {
        String text = row.required(name).asText();
        return name.startsWith("window_")
                ? String.valueOf(OffsetDateTime.parse(text).toEpochSecond() - START)
                : text;
    }

    /** The lines of the part files in a folder that are not hidden. */
    static List<String> committedLines(Path folder) {
        List<String> lines = new ArrayList<>();
        File[] parts = folder.toFile().listFiles((parent, name) -> name.startsWith("part"));
        for (File part : parts == null ? new File[0] : parts) {
            lines.addAll(linesOf(part, UTF_8));
        }
        return lines;
    }

    public static ConditionFactory soon() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(200))
                .pollInSameThread();
    }

    static ConditionFactory soon(Cli job) {
        return soon().failFast(() -> assertThat(job.isRunning()).as(job.err()).isTrue());
    }

    /** Waits for as many rows as expected, and then compares once, so that a wrong row fails at once. */
    static void awaitRows(Cli job, Supplier<List<String>> rows, List<String> expected) {
        soon(job)
                .untilAsserted(() -> assertThat(rows.get()).as(job.err()).hasSizeGreaterThanOrEqualTo(expected.size()));
        assertThat(rows.get().stream().sorted())
                .as(job.err())
                .containsExactlyElementsOf(expected.stream().sorted().toList());
    }

    static void awaitCounts(Cli job, String... expected) {
        awaitRows(job, () -> counts(job.out().lines().toList()), List.of(expected));
    }
}
