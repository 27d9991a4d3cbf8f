package dev.sash.app.kafka;

import static dev.sash.app.kafka.Events.COUNT;
import static dev.sash.app.kafka.Events.START;
import static dev.sash.app.kafka.Events.at;
import static dev.sash.app.kafka.Events.between;
import static dev.sash.app.kafka.Events.columns;
import static dev.sash.app.kafka.Events.counts;
import static dev.sash.app.kafka.Events.countsOf;
import static dev.sash.app.kafka.Events.event;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import dev.sash.app.kafka.Broker.Topic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiniteTopicTest {
    private static final String TO_THE_END = COUNT + " --until end";

    private final Broker broker = Broker.shared();

    @TempDir
    Path folder;

    @Test
    void aFedFileGivesItsCountsFromKafkaToKafka() throws Exception {
        List<String> events = new ArrayList<>(between(0, 300, 10));
        Collections.shuffle(events, new Random(1));
        Path file = Files.write(folder.resolve("events.jsonl"), events);
        Topic in = broker.name();
        Topic out = broker.name();

        Cli.of("feed --from {} --time t --partitions 3 --to {}", file, in).run().succeeded();
        Cli job = Cli.of(TO_THE_END + " --parallelism 2 --to {}", in, out).run().succeeded();

        for (int partition = 0; partition < 3; partition++) {
            int wanted = partition;
            assertThat(in.messages().stream().filter(message -> message.partition() == wanted))
                    .extracting(message -> Cli.parse(message.value()).get("v").asLong())
                    .hasSize(1000)
                    .isSorted();
        }
        assertThat(counts(out.values())).containsExactlyInAnyOrderElementsOf(countsOf(events));
        assertThat(out.messages())
                .extracting(ConsumerRecord::key)
                .doesNotHaveDuplicates()
                .contains("{\"k\":\"k0\",\"window_start\":\"2024-03-01T00:00:00Z\","
                        + "\"window_end\":\"2024-03-01T00:00:10Z\"}");
        assertThat(job.err()).contains("Read 3,000 records: 3,000 counted");
        assertThat(out.beside(".rejects").exists()).isTrue();
    }

    @Test
    void feedMakesReadingsThatEndNow() {
        Topic topic = broker.name();
        Instant before = Instant.now().minusSeconds(1);

        Cli.of("feed --count 30 --to {}", topic).run().succeeded();

        assertThat(columns(topic.values(), "sensor", "time")).hasSize(30).doesNotHaveDuplicates();
        assertThat(Instant.parse(columns(topic.values(), "time").get(29))).isBetween(before, Instant.now());
    }

    @Test
    void badMessagesAreRejectsAndTombstonesAreFiltered() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 2));
        in.send(0, List.of("{\"t\":\"2024-03-01T00:00", "{\"k\":\"a\"}", "{\"t\":[1],\"k\":\"a\"}"));
        in.send(0, null, event(3, "ÿ").getBytes(ISO_8859_1));
        in.send(0, null, null);
        in.send(0, List.of("\"".repeat(900_000)));
        Topic out = broker.name();

        Cli job = Cli.of(TO_THE_END + " --to {}", in, out).run().exited(3);

        List<String> rejects = out.beside(".rejects").values();
        assertThat(counts(out.values())).containsExactly("a 0 2");
        assertThat(columns(rejects, "reason", "origin"))
                .containsExactlyInAnyOrderElementsOf(List.of(2, 3, 4, 5, 7).stream()
                        .map(offset -> "unreadable topic " + in.name + ", partition 0, offset " + offset)
                        .toList());
        assertThat(columns(rejects, "detail"))
                .filteredOn(detail -> detail.contains("cut short to fit"))
                .singleElement()
                .asString()
                .contains("900000 characters");
        assertThat(job.err()).contains("Read 8 records: 2 counted, 1 filtered, 0 in no window, 5 rejected");
    }

    @Test
    void onlyCommittedRecordsUpToTheLastStableOffsetAreRead() throws Exception {
        Topic in = broker.create(2).send(0, at("plain", 1));
        try (var producer = broker.producer(Map.of("transactional.id", in.name))) {
            producer.initTransactions();
            for (String fate : List.of("committed", "aborted", "open")) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(
                                in.name, 0, null, event(2, fate).getBytes(UTF_8)))
                        .get();
                if (fate.equals("committed")) {
                    producer.commitTransaction();
                } else if (fate.equals("aborted")) {
                    producer.abortTransaction();
                }
            }

            assertThat(Cli.of(TO_THE_END, in).run().succeeded().rows("k")).containsExactly("committed", "plain");
        }
    }

    @Test
    void aWindowCutShortByRetentionIsPartial() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 11, 14, 17, 21, 28));
        broker.admin()
                .deleteRecords(Map.of(new TopicPartition(in.name, 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();

        assertThat(Cli.of(TO_THE_END, in).run().succeeded().rows("count", "partial"))
                .containsExactly("2 true", "2 false");
    }

    @Test
    void sinceAndUntilGoByRecordTimestampsAndOnlyACutWindowIsPartial() throws Exception {
        Topic in = broker.create(1);
        for (long second : new long[] {1, 11, 14, 17, 21, 28, 31}) {
            in.send(0, (START + second) * 1000, event(second, "a").getBytes(UTF_8));
        }
        String call = COUNT + " --since {} --until 2024-03-01T00:00:30Z";

        assertThat(Cli.of(call, in, "2024-03-01T00:00:12Z").run().succeeded().rows("count", "partial"))
                .containsExactly("2 true", "2 false");
        assertThat(Cli.of(call, in, "2024-03-01T00:00:10Z").run().succeeded().rows("count", "partial"))
                .containsExactly("3 false", "2 false");
    }

    @Test
    void transactionMarkersCutNothingAndAWindowThatUntilCutsIsPartial() throws Exception {
        Topic in = broker.create(1);
        try (var producer = broker.producer(Map.of("transactional.id", in.name))) {
            producer.initTransactions();
            for (long second : new long[] {1, 11, 14, 21, 24, 28, 31}) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(
                        in.name,
                        0,
                        (START + second) * 1000,
                        null,
                        event(second, "a").getBytes(UTF_8)));
                producer.commitTransaction();
            }
        }
        String call = COUNT + " --until 2024-03-01T00:00:25Z";

        assertThat(Cli.of(call, in).run().succeeded().rows("count", "partial"))
                .containsExactly("1 false", "2 false", "2 true");
        assertThat(Cli.of(call + " --since 2024-03-01T00:00:10Z", in)
                        .run()
                        .succeeded()
                        .rows("count", "partial"))
                .containsExactly("2 false", "2 true");
    }

    /** Hands on all records but those of the key z, in the way that tells nothing of the next offsets. */
    public static final class WithoutZ implements ConsumerInterceptor<byte[], byte[]> {
        @Override
        @SuppressWarnings("deprecation")
        public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
            Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> kept = new HashMap<>();
            for (TopicPartition partition : records.partitions()) {
                kept.put(partition, new ArrayList<>(records.records(partition)));
                kept.get(partition).removeIf(record -> new String(record.value(), UTF_8).contains("\"z\""));
            }
            return new ConsumerRecords<>(kept);
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @Test
    void anInterceptorDropsOnlyWhatItMeansTo() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 2)).send(0, at("z", 3));
        Path config = Files.writeString(
                folder.resolve("client.properties"), "interceptor.classes=" + WithoutZ.class.getName());

        assertThat(Cli.of(TO_THE_END + " --kafka-config {}", in, config)
                        .run()
                        .succeeded()
                        .rows("k", "count"))
                .containsExactly("a 2");
    }

    /** Each fetch is large enough for its buffer to be reused, and the reader starts and stops inside a batch. */
    @ParameterizedTest
    @CsvSource({"none, ", "zstd, ", "none, group.protocol=consumer"})
    void manyLargeFetchesGiveEachMessageOnce(String compression, String setting) throws Exception {
        Topic in = broker.create(2);
        Random random = new Random(1);
        Map<String, Long> sums = new TreeMap<>();
        long start = Instant.parse("2024-03-01T00:00:00Z").toEpochMilli();
        try (var producer =
                broker.producer(Map.of("compression.type", compression, "batch.size", 100_000, "linger.ms", 100))) {
            for (int n = 0; n < 20_000; n++) {
                byte[] noise = new byte[random.nextInt(600)];
                random.nextBytes(noise);
                String key = "k" + n % 7;
                String value = "{\"noise\":\"%s\",\"v\":%d}"
                        .formatted(Base64.getEncoder().encodeToString(noise), n);
                producer.send(
                        new ProducerRecord<>(in.name, n % 2, start + n, key.getBytes(UTF_8), value.getBytes(UTF_8)));
                sums.merge(key, n >= 1000 && n < 19_000 ? (long) n : 0, Long::sum);
            }
        }
        Path config = Files.write(
                folder.resolve("client.properties"),
                List.of("max.partition.fetch.bytes=700000", setting == null ? "" : setting));

        Cli job = Cli.of(
                        "aggregate --from {} --clock kafka --key _key --size 1d --agg sum:v --parallelism 1 --since 2024-03-01T00:00:01Z --until 2024-03-01T00:00:19Z --kafka-config {}",
                        in,
                        config)
                .run()
                .succeeded();

        assertThat(job.rows("_key", "sum_v"))
                .containsExactlyElementsOf(sums.entrySet().stream()
                        .map(sum -> sum.getKey() + " " + sum.getValue())
                        .toList());
        assertThat(job.err()).contains("Read 18,000 records: 18,000 counted");
    }

    @Test
    void aDisorderGivesAFiniteTopicWatermarks() throws Exception {
        Topic in = broker.create(2).send(0, between(0, 100, 5)).send(1, between(0, 20, 5));

        Cli job = Cli.of(TO_THE_END + " --disorder 1s", in).run().succeeded();

        assertThat(counts(job.out().lines().toList())).containsExactlyInAnyOrderElementsOf(countsOf(in.values()));
    }

    @Test
    void firstAndLastOfOneInstantGoByPartitionAndThenByOffset() throws Exception {
        String event = "{\"t\":\"2024-03-01T00:00:00Z\",\"k\":\"a\",\"v\":%d}";
        Topic in = broker.create(2)
                .send(1, List.of(event.formatted(9), event.formatted(4)))
                .send(0, List.of(event.formatted(5), event.formatted(1)));

        Cli run = Cli.of(COUNT + " --until end --agg first:v,last:v --parallelism 2", in)
                .run()
                .succeeded();

        assertThat(List.of(run.rows("first_v"), run.rows("last_v"))).containsExactly(List.of("5"), List.of("4"));
    }

    @Test
    void groupsOfTheSameInstantHaveKeysOfTheirOwn() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1, 1, 1, 1));
        Topic out = broker.name();

        Cli.of("batch --from {} --until end --time t --key k --count 2 --to {}", in, out)
                .run()
                .succeeded();

        assertThat(out.messages()).extracting(ConsumerRecord::key).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aMissingTopicOrFieldIsAWrongCall() throws Exception {
        Topic missing = broker.name();
        Topic in = broker.create(1).send(0, between(0, 100, 2));

        assertThat(Cli.of(COUNT, missing).run().exited(2).err()).contains("no topic '" + missing.name + "'");
        assertThat(missing.exists()).isFalse();
        assertThat(Cli.of("aggregate --from {} --time when --size 1m", in)
                        .run()
                        .exited(2)
                        .err())
                .contains("when");
    }

    @Test
    void anUnreachableBrokerIsNamed() {
        String server = "127.0.0.1:" + Broker.freePort();

        assertThat(Cli.of(COUNT, "kafka://" + server + "/events")
                        .run()
                        .exited(1)
                        .err())
                .contains("No Kafka broker answered at '" + server + "'");
    }

    @Test
    void saslSettingsArePassedAndSecretsAreNeverShown() throws Exception {
        Topic in = broker.create(1).send(0, at("a", 1));
        Topic out = broker.name();
        String call = TO_THE_END + " --verbose --to {} --kafka-config {}";

        Cli right = Cli.of(call, in.withSasl(), out.withSasl(), login("password=\"" + Broker.PASSWORD + "\""))
                .run();
        assertThat(right.succeeded().err()).doesNotContain(Broker.PASSWORD);
        assertThat(counts(out.values())).containsExactly("a 0 1");

        Cli wrong = Cli.of(call, in.withSasl(), out.withSasl(), login("password=\"hunter2\""));
        assertThat(wrong.run().exited(1).err()).contains("--kafka-config").doesNotContain("hunter2");

        Cli mistyped = Cli.of(call, in.withSasl(), out.withSasl(), login("hunter2"));
        assertThat(mistyped.run().exited(2).err()).contains("--kafka-config").doesNotContain("hunter2");
    }

    private Path login(String password) throws Exception {
        return Files.write(folder.resolve("client.properties"), Broker.login(password));
    }
}
