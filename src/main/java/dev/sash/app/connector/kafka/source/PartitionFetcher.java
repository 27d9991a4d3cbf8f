package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.kafka.KafkaTopic;
import dev.sash.app.format.Message;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.RecordBatch;
import org.jspecify.annotations.Nullable;

/** A reader's consumer, its partitions, and the messages that it has fetched but not yet emitted. */
final class PartitionFetcher {
    private static final Duration WAIT_FOR_AN_END = Duration.ofMillis(500);

    private final Consumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, PartitionProgress> partitions = new HashMap<>();
    private final Map<TopicPartition, FetchedMessages> fetched = new LinkedHashMap<>();
    private final WholeBatches batches =
            new WholeBatches((partition, batch) -> fetchedOf(partition).add(() -> open(partition, batch)));

    private RecordBatchCursor cursor = new RecordBatchCursor();
    private @Nullable FetchedMessages cursorOwner;

    PartitionFetcher(KafkaTopic cluster) {
        consumer = Partitions.consumer(cluster);
        if (WholeBatches.suit(cluster)) {
            try {
                batches.divert(consumer);
            } catch (IllegalStateException e) {
                close();
                throw e;
            }
        }
    }

    void assign(List<PartitionProgress> added) {
        added.forEach(progress -> partitions.put(progress.partition, progress));
        consumer.assign(partitions.keySet());
        added.forEach(progress -> consumer.seek(progress.partition, progress.offset));
    }

    Collection<PartitionProgress> partitions() {
        return partitions.values();
    }

    /** Fetches, unless messages can still be emitted. Returns whether there are any, or an offset has moved. */
    boolean poll(Duration wait) {
        if (first() != null) {
            return true;
        }
        if (fetched.isEmpty()) {
            batches.release();
        } else {
            batches.abandon();
        }
        ConsumerRecords<byte[], byte[]> records = consumer.poll(wait);
        for (TopicPartition partition : records.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> ofPartition = records.records(partition);
            if (partitions.containsKey(partition)) {
                fetchedOf(partition)
                        .add(() -> ofPartition.stream()
                                .map(KafkaMessages::of)
                                .toList()
                                .iterator());
            }
        }
        return first() != null || !records.nextOffsets().isEmpty();
    }

    private FetchedMessages fetchedOf(TopicPartition partition) {
        return fetched.computeIfAbsent(
                partition, absent -> new FetchedMessages(Objects.requireNonNull(partitions.get(partition))));
    }

    private Iterator<? extends Message> open(TopicPartition partition, RecordBatch batch) {
        if (batch instanceof DefaultRecordBatch current) {
            return cursorFor(fetchedOf(partition)).open(current);
        }
        // Written before Kafka 0.11. The consumer checks such a checksum only as it reads the records.
        batch.ensureValid();
        return StreamSupport.stream(batch.spliterator(), false)
                .map(KafkaMessages::of)
                .iterator();
    }

    /** A partition that was paused in the middle of a batch keeps its cursor. */
    private RecordBatchCursor cursorFor(FetchedMessages messages) {
        if (cursorOwner != null && cursorOwner != messages) {
            cursor = new RecordBatchCursor();
        }
        cursorOwner = messages;
        return cursor;
    }

    /** The messages to emit next, of a partition that is not paused. Then call {@link #release} or {@link #rewind}. */
    @Nullable
    FetchedMessages first() {
        for (FetchedMessages messages : fetched.values()) {
            if (!messages.progress.paused) {
                return messages;
            }
        }
        return null;
    }

    /** Drops the messages if all of them have been emitted. */
    void release(FetchedMessages messages) {
        if (!messages.hasNext()) {
            drop(messages);
            if (messages.reachedStop()) {
                messages.progress.offset = messages.progress.stop;
            }
        }
    }

    /** Drops the messages, and fetches those that were not emitted again. */
    void rewind(FetchedMessages messages) {
        drop(messages);
        consumer.seek(messages.progress.partition, messages.progress.offset);
    }

    private void drop(FetchedMessages messages) {
        fetched.remove(messages.progress.partition);
        cursorOwner = messages == cursorOwner ? null : cursorOwner;
    }

    /** Returns whether it was running until now. */
    boolean pause(PartitionProgress progress) {
        boolean wasRunning = !progress.paused;
        if (wasRunning) {
            consumer.pause(Set.of(progress.partition));
        }
        progress.paused = true;
        return wasRunning;
    }

    void resume(PartitionProgress progress) {
        if (progress.paused) {
            consumer.resume(Set.of(progress.partition));
        }
        progress.paused = false;
    }

    /**
     * Brings the partition's offset up to date, and gives the number of offsets after it, if that is known. The
     * consumer also moves past what it does not hand out: transaction markers, and what an interceptor drops.
     */
    OptionalLong lagOf(PartitionProgress progress) {
        long position;
        try {
            position = consumer.position(progress.partition, Duration.ZERO);
        } catch (TimeoutException leaderIsAway) {
            position = progress.offset;
        }
        long waiting = 0;
        if (fetched.containsKey(progress.partition)) {
            waiting = Math.max(1, position - progress.offset);
        } else {
            progress.offset = Math.max(progress.offset, position);
        }
        OptionalLong unfetched = consumer.currentLag(progress.partition);
        return unfetched.isPresent() ? OptionalLong.of(Math.max(0, unfetched.getAsLong()) + waiting) : unfetched;
    }

    /** Negative if the broker does not answer soon. */
    long endOf(TopicPartition partition) {
        try {
            return consumer.endOffsets(Set.of(partition), WAIT_FOR_AN_END).getOrDefault(partition, -1L);
        } catch (TimeoutException slowOrAway) {
            return -1;
        }
    }

    void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        consumer.commitAsync(offsets, null);
    }

    void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        cursor.close();
    }
}
