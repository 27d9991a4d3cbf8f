package dev.sash.runtime.combine;

import dev.sash.internal.Chaining;
import dev.sash.internal.ExecutionMode;
import dev.sash.internal.WindowLife;
import dev.sash.runtime.Aggregation;
import dev.sash.runtime.MergeCheck;
import dev.sash.runtime.SessionPlan;
import dev.sash.runtime.state.Session;
import dev.sash.window.SessionWindows;
import dev.sash.window.TimeDomain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Combines a key's successive events before the shuffle for as long as they are of one session, in both execution
 * modes. Each part leaves as a parcel under the user's key: its bytes are a {@link Session}, its size is the number of
 * its events, and its timestamp is its start.
 *
 * <p>An event can join a session that ends at the event's own time. So it may be late, and its part must be sent, as
 * soon as the watermark closes that end.
 *
 * <p>Frequent watermarks would then leave little to combine, so it holds back any.
 *
 * <p>It has no state, because a job with unaligned checkpoints runs without it and must find all its state again.
 */
@Internal
public final class SessionCombiner<T, K, ACC> extends BufferingOperator<T, T> {
    private static final long serialVersionUID = 1L;

    /** Its slice is the stretch that its events cover, with their gaps. */
    private static final class Part<K, ACC> extends Partial<K, ACC> {
        long start;

        Part(long start, long end, K key, @Nullable ACC accumulator) {
            super(end, key, accumulator, 1);
            this.start = start;
        }
    }

    private final SessionWindows windows;
    private final Aggregation<T, K, ACC, ?> aggregation;

    private transient List<Part<K, ACC>> parts;
    /** Each key's latest part. */
    private transient KeyTable<K, Part<K, ACC>> latest;

    private transient long earliestStart;
    private transient int events;
    private transient BufferBudget budget;
    private transient DataOutputSerializer bytes;
    private transient MergeCheck<T, K, ACC> mergeCheck;
    private transient boolean copiesEvents;
    private transient boolean inBatchMode;
    /** After a restore, the keyed side has a watermark that this side does not know. */
    private transient boolean awaitsWatermark;

    private SessionCombiner(SessionPlan<T, K, ACC, ?> plan, long bufferTimeout) {
        super(plan.rule(), bufferTimeout);
        this.windows = plan.windows();
        this.aggregation = plan.aggregation();
    }

    /** Chains a combiner to the events. */
    public static <T, K, ACC> SingleOutputStreamOperator<Parcel<T>> combine(
            DataStream<T> events, SessionPlan<T, K, ACC, ?> plan) {
        return Chaining.chain(
                events,
                "Combine",
                ParcelSerializer.type(
                        plan.aggregation().keys(), plan.aggregation().events()),
                new SessionCombiner<>(plan, events.getExecutionEnvironment().getBufferTimeout()));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        awaitsWatermark = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        parts = new ArrayList<>();
        latest = new KeyTable<>(0);
        earliestStart = Long.MAX_VALUE;
        budget = new BufferBudget();
        bytes = new DataOutputSerializer(64);
        mergeCheck = new MergeCheck<>(aggregation);
        copiesEvents = aggregation.mayHoldEvents() && getExecutionConfig().isObjectReuseEnabled();
        inBatchMode = ExecutionMode.isBatch(this);
    }

    @Override
    public void processElement(StreamRecord<T> element) throws Exception {
        if (!mergeCheck.isDone()) {
            mergeCheck.check(element.getValue());
        }
        long time = TimeDomain.requireTimestamp(element.getTimestamp());
        T event = copiesEvents ? aggregation.events().copy(element.getValue()) : element.getValue();
        K key = aggregation.keyOf(event);
        if (!inBatchMode && (awaitsWatermark || mayBeLate(time))) {
            beforeSendingAlone();
            output.collect(new StreamRecord<>(Parcel.alone(key, event), time));
            return;
        }
        long end = windows.endAfter(time);
        Part<K, ACC> part = latest.get(key);
        boolean isNew = true;
        if (part != null && windows.areOneSession(part.start, part.sliceEnd, time, end)) {
            part.start = Math.min(part.start, time);
            part.sliceEnd = Math.max(part.sliceEnd, end);
            part.add(aggregation.add(event, part.accumulator));
            isNew = false;
        } else {
            part = new Part<>(time, end, aggregation.keys().copy(key), aggregation.start(event));
            parts.add(part);
            latest.put(part.key, part, 0);
        }
        events++;
        countCombined();
        earliestStart = Math.min(earliestStart, time);
        if (budget.add(isNew)) {
            flushUpTo(Long.MAX_VALUE);
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        awaitsWatermark = false;
        super.processWatermark(mark);
    }

    /** Sends all parts as soon as one is due. */
    @Override
    void sendUpTo(long reached) throws IOException {
        if (!parts.isEmpty()
                && (reached == Long.MAX_VALUE || (!inBatchMode && WindowLife.isClosed(earliestStart, reached)))) {
            sendAll();
        }
    }

    private void sendAll() throws IOException {
        for (Part<K, ACC> part : parts) {
            bytes.clear();
            new Session<>(part.start, part.sliceEnd, part.accumulator).write(aggregation.accumulators(), bytes);
            output.collect(new StreamRecord<>(Parcel.of(part.key, part.count, bytes.getCopyOfBuffer()), part.start));
        }
        budget.sent(parts.size(), events, 1);
        latest = new KeyTable<>(latest.size());
        parts.clear();
        earliestStart = Long.MAX_VALUE;
        events = 0;
    }
}
