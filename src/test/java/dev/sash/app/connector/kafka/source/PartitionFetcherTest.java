package dev.sash.app.connector.kafka.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.connector.kafka.KafkaTopic;
import dev.sash.app.format.Message;
import dev.sash.app.kafka.Broker;
import dev.sash.app.watermark.TimePolicy;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PartitionFetcherTest {
    private static final int PARTITIONS = 3;
    private static final int MESSAGES = 10_000;

    private static final TimePolicy POLICY =
            new TimePolicy(1000, 30_000, TimePolicy.NEVER, false, false, null, 0, ZoneOffset.UTC);

    /** Long enough for several fetches whose arrays are reused. */
    private static String value(int partition, long offset) {
        return (partition + " " + offset + ";").repeat(100);
    }

    @Test
    @Timeout(120)
    void pausesAndRewindsLoseAndRepeatNothing() throws Exception {
        Broker.Topic topic = Broker.shared().create(PARTITIONS);
        KafkaTopic cluster = KafkaTopic.parse("--from", topic.toString(), null);
        IntStream.range(0, PARTITIONS)
                .forEach(partition -> topic.send(
                        partition,
                        IntStream.range(0, MESSAGES)
                                .mapToObj(offset -> value(partition, offset))
                                .toList()));
        List<PartitionProgress> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition ->
                        new KafkaPartitionSplit(new TopicPartition(cluster.name(), partition), 5, MESSAGES - 5))
                .map(split -> new PartitionProgress(split, POLICY, 0))
                .toList();
        PartitionFetcher fetcher = new PartitionFetcher(cluster);
        fetcher.assign(partitions);
        Random random = new Random(1);
        long read = 0;

        try {
            while (!partitions.stream().allMatch(PartitionProgress::isDone)) {
                for (PartitionProgress progress : partitions) {
                    if (progress.isDone() || random.nextInt(3) == 0) {
                        fetcher.pause(progress);
                    } else {
                        fetcher.resume(progress);
                    }
                    fetcher.lagOf(progress);
                }
                fetcher.poll(Duration.ofMillis(10));
                FetchedMessages messages = fetcher.first();
                if (messages != null) {
                    assertThat(messages.progress.paused).isFalse();
                    read += readSome(messages, random.nextInt(100));
                    if (messages.hasNext() && random.nextInt(150) == 0) {
                        messages.next();
                        fetcher.rewind(messages);
                    } else {
                        fetcher.release(messages);
                    }
                }
            }
        } finally {
            fetcher.close();
        }

        assertThat(read).isEqualTo(PARTITIONS * (MESSAGES - 10));
    }

    private static int readSome(FetchedMessages messages, int most) {
        PartitionProgress progress = messages.progress;
        int count = 0;
        for (; count < most && messages.hasNext(); count++) {
            Message message = messages.next();
            assertThat(new String(message.bytes(), message.valueStart(), message.valueLength(), UTF_8))
                    .isEqualTo(value(progress.partition.partition(), progress.offset));
            progress.emitted(1, message.offset(), message.timestamp());
        }
        return count;
    }
}
