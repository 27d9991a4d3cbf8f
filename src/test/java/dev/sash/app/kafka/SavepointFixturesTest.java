package dev.sash.app.kafka;

import static dev.sash.app.kafka.Events.QUICK;
import static dev.sash.app.kafka.Events.at;
import static dev.sash.app.kafka.Events.between;
import static dev.sash.app.kafka.Events.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import dev.sash.app.kafka.Broker.Topic;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every version must restore the savepoints of all earlier ones, so a fixture is never changed. When a state format
 * changes, add a set: {@code mvn test -Dtest='SavepointFixturesTest#write' -Dsash.fixtures=v2}.
 */
class SavepointFixturesTest {
    private static final Path FIXTURES = Path.of("src/test/resources/savepoints");
    private static final String NEW_SET = "sash.fixtures";

    private static final Map<String, String> JOBS = Map.of(
            "aggregate",
            "aggregate --key k --size 20s --slide 10s --lateness 10s --fill --agg count,sum:v,avg:v,min:v,max:v,"
                    + "stddev:v,first:v,last:v,distinct:v,approx_distinct:v,approx_p50:v",
            "sessions",
            "aggregate --key k --gap 10s --agg count,sum:v",
            "top-revised",
            "top --key k --size 10s --n 2 --by sum:v --lateness 10s",
            "top-final",
            "top --key k --size 10s --n 2 --by sum:v",
            "trend",
            "trend --key k --size 10s --agg sum:v --alert 1000%",
            "batch",
            "batch --key k --count 3 --timeout 20s --agg count,sum:v",
            "wordcount",
            "wordcount --text k --batch 10s --size 20s");

    private static final List<String> BEFORE = joined(at("early", 0), between(0, 25, 1));
    private static final List<String> AFTER = joined(between(25, 45, 1), at("z", 100, 200));

    @TempDir
    Path folder;

    static Stream<String> jobs() {
        return JOBS.keySet().stream().sorted();
    }

    static Stream<Path> fixtures() {
        return Stream.of(FIXTURES.toFile().list())
                .sorted()
                .flatMap(set -> Stream.of(new File(FIXTURES.toFile(), set).list())
                        .sorted()
                        .map(job -> FIXTURES.resolve(set).resolve(job)));
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void restores(Path fixture) throws Exception {
        // Nonsense stands in for what was read before, so that only the savepoint can know of it.
        Topic in = input(fixture)
                .send(0, Collections.nCopies(BEFORE.size(), "read"))
                .send(0, AFTER);
        Topic out = Broker.shared().create(1);
        List<String> expected = Files.readAllLines(fixture.resolve("rows-after.jsonl"));
        String restore = " --parallelism 2 -D execution.state-recovery.path=" + fixture.toAbsolutePath();

        Cli job = start(fixture, in, out, restore);
        try (job) {
            Events.awaitRows(job, () -> withoutEnding(out.values()), expected);
        }
        assertThat(job.err()).contains("Read 48 records: 48 counted");
    }

    @ParameterizedTest
    @MethodSource("jobs")
    @EnabledIfSystemProperty(named = NEW_SET, matches = ".+")
    void write(String name) throws Exception {
        Path fixture = FIXTURES.resolve(System.getProperty(NEW_SET)).resolve(name);
        assertThat(fixture).doesNotExist();
        Topic in = input(fixture).send(0, BEFORE);
        Topic before = Broker.shared().create(1);
        try (Cli job = start(fixture, in, before, " --parallelism 1")) {
            // By then every row is committed, so the savepoint holds no transaction of this broker.
            soon(job).until(() -> job.err().contains("Waiting for a window to close"));
        }
        try (Stream<Path> files = Files.walk(folder)) {
            Path metadata =
                    files.filter(file -> file.endsWith("_metadata")).findAny().orElseThrow();
            FileUtils.copy(flinkPath(metadata.getParent()), flinkPath(fixture), false);
        }

        in.send(0, AFTER);
        Topic undisturbed = Broker.shared().create(1);
        try (Cli job = start(fixture, in, undisturbed, " --parallelism 1")) {
            soon(job).until(() -> job.err().contains("Waiting for a window to close"));
        }
        List<String> after = new ArrayList<>(withoutEnding(undisturbed.values()));
        assertThat(after).containsAll(before.values());
        after.removeAll(before.values());
        Files.write(fixture.resolve("rows-after.jsonl"), after);
    }

    /** A savepoint knows the name of its topic. */
    private static Topic input(Path fixture) throws Exception {
        return Broker.shared().create(fixture.getParent().getFileName() + "-" + fixture.getFileName(), 1, Map.of());
    }

    private Cli start(Path fixture, Topic in, Topic out, String more) {
        String job = JOBS.get(fixture.getFileName().toString());
        return Cli.of(job + " --from {} --time t --to {} --checkpoints {}" + QUICK + more, in, out, folder)
                .start();
    }

    /** Leaves out the rows that only the last two events make, which are there to close the windows. */
    private static List<String> withoutEnding(List<String> rows) {
        return rows.stream()
                .filter(row -> Long.parseLong(
                                Events.columns(List.of(row), "window_start").get(0))
                        < 60)
                .toList();
    }

    private static org.apache.flink.core.fs.Path flinkPath(Path path) {
        return new org.apache.flink.core.fs.Path(path.toAbsolutePath().toUri());
    }

    private static List<String> joined(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
