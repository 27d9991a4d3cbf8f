package dev.sash.app.kafka;

import static dev.sash.app.kafka.Events.COUNT;
import static dev.sash.app.kafka.Events.DAY;
import static dev.sash.app.kafka.Events.QUICK;
import static dev.sash.app.kafka.Events.START;
import static dev.sash.app.kafka.Events.at;
import static dev.sash.app.kafka.Events.awaitCounts;
import static dev.sash.app.kafka.Events.awaitRows;
import static dev.sash.app.kafka.Events.between;
import static dev.sash.app.kafka.Events.columns;
import static dev.sash.app.kafka.Events.counts;
import static dev.sash.app.kafka.Events.countsOf;
import static dev.sash.app.kafka.Events.event;
import static dev.sash.app.kafka.Events.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import dev.sash.app.kafka.Broker.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Endless jobs: their windows close, and no sooner than they should. */
class WindowsCloseTest {
    private final Broker broker = Broker.shared();

    @TempDir
    Path folder;

    @Test
    void emptyPartitionsSpareReadersAndWildTimesNeitherStopResultsNorMakeEventsLate() throws Exception {
        long year2099 = Instant.parse("2099-01-01T00:00:00Z").getEpochSecond() - START;
        Topic in = broker.create(3).send(0, at("a", year2099, 1, DAY, 2, 16)).send(1, at("b", 3));
        Cli job = Cli.of(COUNT + QUICK + " --parallelism 4", in).start();
        try (job) {
            awaitCounts(job, "a 0 2", "b 0 1");
            in.send(0, at("a", 17, 26));
            awaitCounts(job, "a 0 2", "b 0 1", "a 10 2");
        }
        assertThat(job.err()).contains("Read 8 records: 8 counted");
    }

    @Test
    void anUnevenBacklogWithAPartitionAMonthAheadRejectsNothing() throws Exception {
        List<List<String>> partitions =
                List.of(between(0, 600, 200), between(0, 600, 1), between(30 * DAY, 30 * DAY + 600, 200));
        Topic in = broker.create(3);
        List<String> all = new ArrayList<>();
        for (int i = 0; i < partitions.size(); i++) {
            in.send(i, partitions.get(i));
            all.addAll(partitions.get(i));
        }
        Cli job = Cli.of(COUNT + " --close-after 1s --parallelism 2", in).start();
        try (job) {
            awaitCounts(job, countsOf(all).toArray(String[]::new));
        }
        assertThat(job.err()).contains("Read 240,600 records: 240,600 counted");
    }

    @Test
    void aPartitionBehindAnOpenTransactionIsNotIdleAndHoldsTheOthersBack() throws Exception {
        List<String> ahead = between(30 * DAY, 30 * DAY + 900, 1000);
        // The partitions of a subtask share what it may read ahead.
        Topic in = broker.create(20).send(0, ahead);
        try (var producer = broker.producer(Map.of("transactional.id", in.name))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(
                            in.name, 1, null, event(1, "slow").getBytes(UTF_8)))
                    .get();
            Cli job = Cli.of(COUNT + QUICK + " --close-after 1s --parallelism 1", in)
                    .start();
            try (job) {
                soon(job).until(() -> job.err().contains("Waiting for a window to close"));
            }
            assertThat(job.out()).isEmpty();
            assertThat(job.err()).contains("held back by partition 1");
            assertThat(Long.parseLong(job.err()
                            .replaceAll("(?s).*Read ([\\d,]+) .*", "$1")
                            .replace(",", "")))
                    .as("a partition is read only so far ahead of the slowest, which bounds the state")
                    .isBetween(1L, 800_000L);
        }
    }

    @Test
    void aSilenceFromBeforeTheBrokerLeftDoesNotMakeAPartitionsEventsLate() throws Exception {
        Topic in = broker.create(2).send(0, at("a", 1, 16));
        Cli job = Cli.of(COUNT + QUICK + " --parallelism 1", in).start();
        try (job;
                var producer = broker.producer(Map.of("transactional.id", in.name))) {
            producer.initTransactions();
            awaitCounts(job, "a 0 1");
            // The job cannot read this event before the broker stops, but it reads the later ones.
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(in.name, 1, null, event(21, "b").getBytes(UTF_8)))
                    .get();
            in.send(0, at("a", 50, 51));
            broker.stop();
            try {
                soon(job)
                        .during(Duration.ofSeconds(3))
                        .until(() -> job.out().lines().count() == 1);
            } finally {
                broker.start();
            }
            producer.commitTransaction();
            awaitCounts(job, "a 0 1", "a 10 1", "b 20 1");
        }
        assertThat(job.err()).contains("Read 5 records: 5 counted");
    }

    @Test
    void eventsThatAreAllHoursAheadAreNamedAndCloseWindowsOnlyIfTrusted() throws Exception {
        long ahead = (Instant.now().getEpochSecond() + 8 * 3600 - START) / 10 * 10;
        Topic in = broker.create(1).send(0, at("a", ahead, ahead + 1, ahead + 15));
        try (Cli job = Cli.of(COUNT + QUICK, in).start()) {
            soon(job).until(() -> job.err().contains("--input-zone"));
            assertThat(job.err()).contains("key a is ", "ahead of this machine's clock");
            assertThat(job.out()).isEmpty();
        }
        try (Cli job = Cli.of(COUNT + QUICK + " --trust-future", in).start()) {
            awaitCounts(job, "a " + ahead + " 2");
        }
    }

    @Test
    void severalTopicsHaveOneWatermarkTheSlowests() throws Exception {
        Topic fast = broker.create(1).send(0, at("a", 1, 11, 100));
        Topic slow = broker.create(1).send(0, at("b", 2, 16));
        Cli job = Cli.of(COUNT + " --parallelism 2", fast + "," + slow.name).start();
        try (job) {
            awaitCounts(job, "a 0 1", "b 0 1");
            slow.send(0, at("b", 17, 26));
            awaitCounts(job, "a 0 1", "b 0 1", "a 10 1", "b 10 2");
        }
        assertThat(job.err()).contains("Read 7 records: 7 counted");
    }

    @Test
    void aPartitionThatOnlyRepeats1970IsPassedOverWhileItGoesOn() throws Exception {
        Topic in = broker.create(2).send(0, at("a", 1));
        AtomicLong second = new AtomicLong(20);
        try (Cli job = Cli.of(COUNT + QUICK, in).start()) {
            soon(job).untilAsserted(() -> {
                in.send(1, at("stuck", -START)).send(0, at("b", second.incrementAndGet()));
                assertThat(counts(job.out().lines().toList())).contains("a 0 1");
            });
        }
    }

    @Test
    void anIdleInputDoesNotHoldAnotherBack() throws Exception {
        Topic busy = broker.create(1).send(0, at("a", 1, 16));
        // Under another address, the broker gets a source of its own.
        String empty = broker.create(1).toString().replace("127.0.0.1", "localhost");
        try (Cli job = Cli.of(COUNT + QUICK + " --from {} --parallelism 2", busy, empty)
                .start()) {
            awaitCounts(job, "a 0 1");
        }
    }

    @Test
    void aTopicThatIsMadeAnewEndsTheJobAndIsNotResumed() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 16));
        Path out = folder.resolve("out");
        String call = COUNT + QUICK + " --to {} --checkpoints {}";
        try (Cli job = Cli.of(call, in, out, folder.resolve("state")).start()) {
            awaitRows(job, () -> counts(Events.committedLines(out)), List.of("a 0 1"));
            broker.admin().deleteTopics(List.of(in.name)).all().get();
            broker.create(in.name, 1, Map.of()).send(0, at("a", 21, 22, 23));
            assertThat(job.exitCode()).isNotZero();
            assertThat(job.err()).contains("--fresh");
        }
        assertThat(Cli.of(call, in, out, folder.resolve("state"))
                        .run()
                        .exited(2)
                        .err())
                .contains("'" + in.name + "' is not the one that this job has read", "--fresh");
    }

    @Test
    void aPartitionThatIsAddedLaterIsRead() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 15));
        try (Cli job = Cli.of(COUNT + QUICK + " --parallelism 2", in).start()) {
            awaitCounts(job, "a 0 1");
            broker.admin()
                    .createPartitions(Map.of(in.name, NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            try (var producer = broker.producer(Map.of())) {
                for (String event : at("b", 16, 25)) {
                    producer.send(new ProducerRecord<>(in.name, 1, null, event.getBytes(UTF_8)))
                            .get();
                }
            }
            awaitCounts(job, "a 0 1", "a 10 1", "b 10 1");
        }
    }

    @Test
    void lateEventsAreCountedAndTheDisorderThatKeepsThemIsNamed() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 61, 80));
        Cli job = Cli.of(COUNT + QUICK + " --slide 5s", in).start();
        try (job) {
            awaitCounts(job, "a 55 1", "a 60 1");
            in.send(0, at("a", 72)).send(0, between(40, 41, 20));
            soon(job).until(() -> job.err().contains("--disorder 40s"));
            soon(job)
                    .until(() -> job.err()
                                    .lines()
                                    .filter(line -> line.contains("\"late\""))
                                    .count()
                            == 20);
        }
        assertThat(job.err()).contains("Read 23 records: 3 counted (1 partly late)", "20 rejected");
    }

    @Test
    void arrivalTimeClosesWindowsThroughSilence() throws Exception {
        Topic in = broker.create(2).send(0, List.of("to be", "or not to be"));
        try (Cli job =
                Cli.of("wordcount --from {} --input-format text --size 1s", in).start()) {
            soon(job).until(() -> job.rows("word", "count").contains("not 0"));
            soon(job)
                    .until(() -> job.json().stream()
                                    .mapToLong(row -> row.get("count").asLong())
                                    .sum()
                            == 6);
        }
    }

    @Test
    void aCompactedTopicEndsUpWithTheMergedSessionAlone() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 0, 15));
        Topic out = broker.create(1, Map.of("cleanup.policy", "compact"));
        String call = "aggregate --from {} --time t --key k --gap 10s --disorder 1m --early 100ms --to {}";
        try (Cli job = Cli.of(call + " --checkpoints {}", in, out, folder).start()) {
            awaitRows(job, () -> counts(compacted(out)), List.of("a 0 1", "a 15 1"));
            in.send(0, at("a", 8));
            soon(job).untilAsserted(() -> assertThat(counts(compacted(out))).containsExactly("a 0 3"));
        }
    }

    @Test
    void aCompactedTopicEndsUpWithTheLastRanking() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 1, 1)).send(0, at("b", 2, 2));
        Topic out = broker.create(1, Map.of("cleanup.policy", "compact"));
        String call = "top --from {} --time t --key k --size 10s --n 2 --early 100ms --to {} --checkpoints {}";
        try (Cli job = Cli.of(call, in, out, folder).start()) {
            soon(job)
                    .untilAsserted(() -> assertThat(columns(compacted(out), "rank", "k", "count"))
                            .containsExactlyInAnyOrder("1 a 3", "2 b 2"));
            in.send(0, at("c", 3, 3, 3, 3));
            soon(job)
                    .untilAsserted(() -> assertThat(columns(compacted(out), "rank", "k", "count"))
                            .containsExactlyInAnyOrder("1 c 4", "2 a 3"));
        }
    }

    /** What compaction leaves: the last value of each key, unless that is a tombstone. */
    private static List<String> compacted(Topic topic) {
        Map<String, String> last = new HashMap<>();
        topic.messages().forEach(message -> last.put(message.key(), message.value()));
        return last.values().stream().filter(Objects::nonNull).toList();
    }
}
