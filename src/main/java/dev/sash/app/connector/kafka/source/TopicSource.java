package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.Input;
import dev.sash.app.format.DecoderSpec;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.ReadOrder;
import dev.sash.app.watermark.TimePolicy;
import java.util.List;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads topics of one cluster. Each reader reports how far it is, and the enumerator answers with the one watermark.
 *
 * <p>Flink's own Kafka source calls a partition idle when no record comes from it, which is also so during an outage
 * or behind an open transaction; its records are then late. Only the partition's end offset tells the two apart.
 *
 * @param start where a job without a checkpoint begins
 * @param inputIndex which of the job's inputs this is
 * @param tellsIdleness whether the job has other inputs, which go on while this one is idle
 */
record TopicSource(
        Topics topics,
        DecoderSpec decoder,
        TimePolicy policy,
        TopicState start,
        Input.Extent extent,
        int inputIndex,
        boolean tellsIdleness)
        implements Source<Decoded, KafkaPartitionSplit, TopicState> {

    private static final int PARTITION_BITS = 20;

    /**
     * From a reader to the enumerator.
     *
     * @param behind whether the reader is working off a backlog
     */
    record Report(List<PartitionReport> partitions, boolean behind, boolean wantsAnswer) implements SourceEvent {}

    /**
     * The answer to a report. In a finite run the enumerator sends nothing else, so that no event meets a task that has
     * ended.
     *
     * @param slowest the watermark of the partition that the others should not run far ahead of
     * @param idle whether all partitions are
     */
    record Answer(
            long watermark,
            long slowest,
            boolean idle,
            @Nullable String note) implements SourceEvent {}

    /** Orders the records of one instant by input, then by the topic's name, then by partition. */
    long splitOf(TopicPartition partition) {
        long topicsBefore = topics.names().stream()
                .filter(name -> name.compareTo(partition.topic()) < 0)
                .count();
        return ReadOrder.split(inputIndex, (int) topicsBefore << PARTITION_BITS | partition.partition());
    }

    /** Whether the watermark follows the times in the records. */
    boolean followsEventTime() {
        return extent != Input.Extent.WHOLE && !policy.arrival();
    }

    boolean finite() {
        return extent.isFinite();
    }

    @Override
    public Boundedness getBoundedness() {
        return finite() ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Decoded, KafkaPartitionSplit> createReader(SourceReaderContext context) {
        return new TopicReader(this, context);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, TopicState> createEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return new TopicEnumerator(this, context, start);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, TopicState> restoreEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context, TopicState saved) {
        // The client has checked the settings, and may have brought them up to date.
        SavedSettings settings = saved.saved().withSettings(start.saved().settings());
        return new TopicEnumerator(this, context, new TopicState(settings, saved.partitions(), saved.unassigned()));
    }

    @Override
    public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
        return new KafkaPartitionSplit.Serializer(topics.first().name());
    }

    @Override
    public SimpleVersionedSerializer<TopicState> getEnumeratorCheckpointSerializer() {
        return new TopicState.Serializer(topics.first().name());
    }
}
