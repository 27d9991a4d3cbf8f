package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.kafka.source.TopicSource.Answer;
import dev.sash.app.format.MessageDecoder;
import dev.sash.app.format.registry.RegistryUnavailableException;
import dev.sash.app.format.registry.RegistryWait;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.Setting;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.metrics.MetricNames;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Reads and decodes some partitions, on the task's own thread: no record changes threads, and nothing is locked. */
final class TopicReader implements SourceReader<Decoded, KafkaPartitionSplit> {
    private static final Duration WAIT_WHILE_FLOWING = Duration.ofMillis(10);
    /** The consumer reads its socket only inside a poll, so a sleep would stall a large fetch that is under way. */
    private static final long FLOWING_FOR_MILLIS = 250;

    private static final long NAP_MILLIS = 10;

    /** The records that a reader's partitions, together, may run ahead of the slowest partition. */
    private static final long MOST_AHEAD = 1_000_000;

    private final TopicSource source;
    private final SourceReaderMetricGroup metrics;
    private final Map<String, MessageDecoder> decoders = new HashMap<>();
    private final RegistryWait registryWait = new RegistryWait();
    private final PartitionFetcher fetcher;
    private final WatermarkExchange exchange;
    private final NavigableMap<Long, Map<TopicPartition, OffsetAndMetadata>> offsetsByCheckpoint = new TreeMap<>();

    private CompletableFuture<Void> available = CompletableFuture.completedFuture(null);
    private long receivedAt;
    private boolean flowing;
    private boolean noMorePartitions;
    private volatile long fetchLag = -1;

    TopicReader(TopicSource source, SourceReaderContext context) {
        this.source = source;
        this.metrics = context.metricGroup();
        this.fetcher = new PartitionFetcher(source.topics().first());
        this.exchange = new WatermarkExchange(source, context, fetcher);
    }

    @Override
    public void start() {
        metrics.setPendingRecordsGauge(exchange::unread);
        metrics.gauge(MetricNames.CURRENT_FETCH_EVENT_TIME_LAG, () -> fetchLag);
    }

    @Override
    public void addSplits(List<KafkaPartitionSplit> splits) {
        long now = System.currentTimeMillis();
        fetcher.assign(splits.stream()
                .map(split -> new PartitionProgress(split, source.policy(), now))
                .toList());
        exchange.reportSoon();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<Decoded> output) {
        try {
            return read(output);
        } catch (OffsetOutOfRangeException e) {
            Map.Entry<TopicPartition, Long> gone =
                    e.offsetOutOfRangePartitions().entrySet().iterator().next();
            throw new SuppressRestartsException(new IllegalStateException("Offset " + gone.getValue() + " of "
                    + source.topics().nameOf(gone.getKey()) + " of " + source.topics()
                    + " no longer exists: retention deleted records before the job read them, or the topic was"
                    + " recreated. To start over with what is left, add " + Setting.FRESH + "."));
        }
    }

    private InputStatus read(ReaderOutput<Decoded> output) {
        long now = System.currentTimeMillis();
        boolean allDone = pauseOrResume(now);
        if (allDone && noMorePartitions && exchange.finish(now)) {
            return InputStatus.END_OF_INPUT;
        }
        // A reader without partitions passes the watermark on too, so it holds nothing back.
        exchange.advance(output, now);
        if (allDone || exchange.isReportOverdue()) {
            return nap();
        }
        if (fetcher.poll(flowing ? WAIT_WHILE_FLOWING : Duration.ZERO)) {
            receivedAt = now;
        }
        FetchedMessages messages = fetcher.first();
        if (messages != null) {
            take(messages, output);
        }
        flowing = Math.abs(now - receivedAt) < FLOWING_FOR_MILLIS;
        return flowing ? InputStatus.MORE_AVAILABLE : nap();
    }

    /** Emits one batch of the messages, so that the task can take a checkpoint between two. */
    private void take(FetchedMessages messages, ReaderOutput<Decoded> output) {
        if (!messages.hasNext()) {
            fetcher.release(messages);
            return;
        }
        PartitionProgress progress = messages.progress;
        MessageDecoder decoder = decoders.computeIfAbsent(
                progress.partition.topic(), topic -> source.decoder().messages());
        output.markActive();
        try {
            decoder.add(messages);
        } catch (RegistryUnavailableException e) {
            // The task goes on with its checkpoints, and the unread records keep the partition from being idle.
            registryWait.tell(e, text -> output.collect(new Decoded.Note(text, 0)));
            emit(decoder, messages, output);
            fetcher.rewind(messages);
            progress.retryAt = System.currentTimeMillis() + RegistryWait.RETRY_MILLIS;
            return;
        }
        emit(decoder, messages, output);
        fetcher.release(messages);
    }

    private void emit(MessageDecoder decoder, FetchedMessages messages, ReaderOutput<Decoded> output) {
        PartitionProgress progress = messages.progress;
        TopicPartition partition = progress.partition;
        Batch batch =
                decoder.takeBatch(partition.topic(), source.splitOf(partition), offset -> originOf(partition, offset));
        if (batch.size() > 0) {
            long now = System.currentTimeMillis();
            progress.clock.setNow(now);
            exchange.noteRead(batch.size());
            output.collect(batch);
            if (source.followsEventTime()) {
                progress.clock.seeAll(batch);
            }
            progress.emitted(batch.size(), batch.origins().position(batch.size() - 1), messages.lastTimestamp());
            fetchLag = messages.lastTimestamp() < 0 ? -1 : now - messages.lastTimestamp();
            metrics.getIOMetricGroup().getNumBytesInCounter().inc(messages.takeBytes());
            metrics.getIOMetricGroup().getNumRecordsInCounter().inc(batch.size());
            metrics.getNumRecordsInErrorsCounter().inc(batch.rejects().size());
        }
        for (Decoded.Note note = decoder.nextNote(); note != null; note = decoder.nextNote()) {
            output.collect(note);
        }
    }

    private static String originOf(TopicPartition partition, long offset) {
        return "topic " + partition.topic() + ", partition " + partition.partition() + ", offset " + offset;
    }

    /** Pauses the partitions that are done, too far ahead, or wait for a schema. Returns whether all are done. */
    private boolean pauseOrResume(long now) {
        boolean allDone = true;
        long mostAhead = MOST_AHEAD / Math.max(1, fetcher.partitions().size());
        for (PartitionProgress progress : fetcher.partitions()) {
            boolean pause = progress.recordsAhead(exchange.slowest()) > mostAhead
                    || progress.isDone()
                    || now < progress.retryAt;
            if (!pause) {
                fetcher.resume(progress);
            } else if (fetcher.pause(progress)) {
                exchange.reportSoon();
            }
            allDone &= progress.isDone();
        }
        return allDone;
    }

    private InputStatus nap() {
        available = new CompletableFuture<Void>().completeOnTimeout(null, NAP_MILLIS, TimeUnit.MILLISECONDS);
        return InputStatus.NOTHING_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void handleSourceEvents(SourceEvent event) {
        exchange.receive((Answer) event);
        available.complete(null);
    }

    @Override
    public void notifyNoMoreSplits() {
        noMorePartitions = true;
    }

    @Override
    public List<KafkaPartitionSplit> snapshotState(long checkpointId) {
        if (source.topics().first().setting(ConsumerConfig.GROUP_ID_CONFIG) != null
                && !fetcher.partitions().isEmpty()) {
            Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
            fetcher.partitions()
                    .forEach(progress -> offsets.put(progress.partition, new OffsetAndMetadata(progress.offset)));
            offsetsByCheckpoint.put(checkpointId, offsets);
        }
        return fetcher.partitions().stream().map(PartitionProgress::toSplit).toList();
    }

    /** A group's offsets are only for tools that watch its lag; the job never reads them. */
    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        Map<TopicPartition, OffsetAndMetadata> offsets = offsetsByCheckpoint.get(checkpointId);
        if (offsets != null) {
            fetcher.commit(offsets);
        }
        offsetsByCheckpoint.headMap(checkpointId, true).clear();
    }

    @Override
    public void close() {
        fetcher.close();
    }
}
