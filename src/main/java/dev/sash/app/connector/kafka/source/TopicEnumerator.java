package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.kafka.source.TopicSource.Answer;
import dev.sash.app.connector.kafka.source.TopicSource.Report;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.UsageException;
import dev.sash.app.watermark.InputClock;
import dev.sash.app.watermark.WatermarkAdvice;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Hands out partitions, watches where they end, and answers each reader's report with the one watermark. */
final class TopicEnumerator implements SplitEnumerator<KafkaPartitionSplit, TopicState> {
    private static final long SURVEY_MILLIS = 500;
    private static final Answer NOT_YET = new Answer(Decoded.NO_TIME, Decoded.NO_TIME, false, null);

    /** What the broker says of the topics, and how far they had been read when it was asked. */
    private record Survey(Collection<TopicDescription> topics, Map<TopicPartition, Long> ends, long slowest) {}

    private final TopicSource source;
    private final SplitEnumeratorContext<KafkaPartitionSplit> context;
    private final Map<String, Integer> partitions;
    private final List<KafkaPartitionSplit> unassigned;
    private final Map<TopicPartition, PartitionReport> reported = new HashMap<>();
    private final PartitionIdleness idle =
            new PartitionIdleness(report -> report.clock().steps());
    private final PartitionIdleness quiet =
            new PartitionIdleness(report -> report.clock().events());
    private final Set<Integer> readersBehind = new HashSet<>();
    private @Nullable Boolean toldBacklog;
    private SavedSettings saved;
    private InputClock clock;
    private WatermarkAdvice advice;
    private @Nullable Admin admin;
    private boolean unreachable;
    private @Nullable String note;
    private long slowestAtSurvey = Decoded.NO_TIME;

    /** That of the last answer. The thread that makes the surveys reads it. */
    private volatile long slowest = Decoded.NO_TIME;

    TopicEnumerator(TopicSource source, SplitEnumeratorContext<KafkaPartitionSplit> context, TopicState state) {
        this.source = source;
        this.context = context;
        this.saved = state.saved();
        this.partitions = new HashMap<>(state.partitions());
        this.unassigned = new ArrayList<>(state.unassigned());
        resetClock();
    }

    private void resetClock() {
        clock = new InputClock(source.policy());
        advice = new WatermarkAdvice(source.policy(), clock, System.currentTimeMillis());
    }

    @Override
    public void start() {
        context.metricGroup().setUnassignedSplitsGauge(() -> (long) unassigned.size());
        if (!source.finite()) {
            Admin started = source.topics().first().admin();
            admin = started;
            context.callAsync(() -> survey(started), this::surveyed, 0, SURVEY_MILLIS);
        }
    }

    /** Uncommitted records count: a partition behind an open transaction has more to come. */
    private Survey survey(Admin client) throws ExecutionException, InterruptedException {
        long slowestBefore = slowest;
        Collection<TopicDescription> topics = client.describeTopics(
                        source.topics().names())
                .allTopicNames()
                .get()
                .values();
        return new Survey(
                topics,
                Partitions.offsets(client, Partitions.of(topics), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED),
                slowestBefore);
    }

    private void surveyed(Survey survey, @Nullable Throwable failure) {
        if (unreachable != (failure != null)) {
            unreachable = failure != null;
            note = source.topics() + (unreachable ? " cannot be read. The job waits for it." : " can be read again.");
        }
        if (failure != null) {
            forgetSilence();
            return;
        }
        try {
            saved = saved.withTopics(survey.topics());
        } catch (UsageException madeAnew) {
            throw new SuppressRestartsException(madeAnew);
        }
        survey.topics().forEach(this::addNewPartitions);
        assign();
        slowestAtSurvey = survey.slowest();
        long now = System.currentTimeMillis();
        for (PartitionReport report : reported.values()) {
            long end = survey.ends().getOrDefault(report.partition(), Long.MAX_VALUE);
            idle.surveyed(report, end, now);
            quiet.surveyed(report, end, now);
        }
    }

    private void addNewPartitions(TopicDescription topic) {
        for (int next = partitions.getOrDefault(topic.name(), 0);
                next < topic.partitions().size();
                next++) {
            unassigned.add(
                    new KafkaPartitionSplit(new TopicPartition(topic.name(), next), 0, KafkaPartitionSplit.ENDLESS));
            partitions.put(topic.name(), next + 1);
        }
    }

    private void forgetSilence() {
        idle.forget();
        quiet.forget();
    }

    @Override
    public void addReader(int reader) {
        // A reader that comes back has gone back to a checkpoint, and what it reported no longer holds.
        if (!source.finite()) {
            reported.clear();
            forgetSilence();
        }
        resetClock();
        assign();
        if (source.finite()) {
            context.signalNoMoreSplits(reader);
        }
    }

    @Override
    public void addSplitsBack(List<KafkaPartitionSplit> splits, int reader) {
        unassigned.addAll(splits);
        splits.forEach(split -> reported.remove(split.partition()));
    }

    private void assign() {
        Map<Integer, List<KafkaPartitionSplit>> byReader = new HashMap<>();
        for (KafkaPartitionSplit split : unassigned) {
            TopicPartition partition = split.partition();
            int position = source.topics().names().indexOf(partition.topic()) + partition.partition();
            int reader = position % context.currentParallelism();
            if (context.registeredReaders().containsKey(reader)) {
                byReader.computeIfAbsent(reader, key -> new ArrayList<>()).add(split);
            }
        }
        if (!byReader.isEmpty()) {
            context.assignSplits(new SplitsAssignment<>(byReader));
            byReader.values().forEach(unassigned::removeAll);
        }
    }

    @Override
    public void handleSourceEvent(int reader, SourceEvent event) {
        Report report = (Report) event;
        report.partitions().forEach(partition -> reported.put(partition.partition(), partition));
        if (!source.finite()) {
            noteBacklog(reader, report.behind());
        }
        if (report.wantsAnswer() && context.registeredReaders().containsKey(reader)) {
            int all = partitions.values().stream().mapToInt(Integer::intValue).sum();
            context.sendEventToSourceReader(reader, reported.size() < all ? NOT_YET : answer());
        }
    }

    /** While Flink is told of a backlog, rows get no checkpoints of their own. */
    private void noteBacklog(int reader, boolean behind) {
        if (behind) {
            readersBehind.add(reader);
        } else {
            readersBehind.remove(reader);
        }
        Boolean backlog = !readersBehind.isEmpty();
        if (!backlog.equals(toldBacklog)) {
            toldBacklog = backlog;
            context.setIsProcessingBacklog(backlog);
        }
    }

    private Answer answer() {
        long now = System.currentTimeMillis();
        List<InputClock.Partition> open = reported.values().stream()
                .filter(report -> !report.done())
                .map(report -> new InputClock.Partition(
                        source.topics().nameOf(report.partition()),
                        report.clock(),
                        idle.of(report),
                        quiet.of(report),
                        report.writtenAt(),
                        report.offset()))
                .toList();
        InputClock.Reading reading = clock.read(open, slowestAtSurvey, now);
        slowest = reading.slowest();
        String text = note;
        note = null;
        if (text == null && !source.finite() && !unreachable) {
            text = advice.on(reading, open, now).orElse(null);
        }
        return new Answer(reading.watermark(), reading.slowest(), reading.holder() == null, text);
    }

    @Override
    public TopicState snapshotState(long checkpointId) {
        return new TopicState(saved, partitions, unassigned);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        throw new UnsupportedOperationException("Readers are given their partitions unasked");
    }

    @Override
    public void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
