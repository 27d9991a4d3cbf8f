package dev.sash.slicing;

import dev.sash.time.Layout;
import dev.sash.trigger.FiringRule;
import dev.sash.window.TimeDomain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Combines events per key and slice before the shuffle.
 *
 * <p>The buffer is bounded and is not state: it is sent on before a barrier, idleness, the end of input, and any
 * watermark that reaches a slice in it. Only the keyed side can judge lateness, so an event that may be late travels
 * alone.
 */
final class Combiner<T, K, ACC> extends AbstractStreamOperator<Parcel<T, K, ACC>>
        implements OneInputStreamOperator<T, Parcel<T, K, ACC>> {
    private static final long serialVersionUID = 1L;

    /** After idleness or a restore the watermark downstream may be ahead of this one, so this many travel alone. */
    static final int EVENTS_ALONE_AFTER_A_PAUSE = 10_000;

    private static final int FLUSHES_PER_EARLY_INTERVAL = 5;

    private static final class Slice<K, ACC> {
        final long end;
        final List<Partial<K, ACC>> partials = new ArrayList<>();
        final Map<K, Partial<K, ACC>> byKey = new HashMap<>();
        /** The earliest time seen in the slice, which serves as its start. */
        long from;

        int events;

        Slice(long from, long end) {
            this.from = from;
            this.end = end;
        }
    }

    final Plan<T, K, ACC, ?> plan;
    private final Aggregation<T, K, ACC, ?> aggregation;
    private final int aloneAfterPause;

    private transient SavedProgress progress;
    private transient Layout layout;
    private transient Outbox<T, K, ACC> outbox;
    private transient Counter inNoWindow;
    private transient Map<Long, Slice<K, ACC>> slices;
    // Disorder makes events alternate between two slices around each edge.
    private transient Slice<K, ACC> current;
    private transient Slice<K, ACC> previous;
    private transient long earliestEnd;
    private transient BufferBudget budget;
    private transient int aloneToGo;
    private transient boolean copiesEvents;
    private transient boolean mergeTried;

    Combiner(Plan<T, K, ACC, ?> plan, int aloneAfterPause) {
        this.plan = plan;
        this.aggregation = plan.aggregation();
        this.aloneAfterPause = aloneAfterPause;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        progress = new SavedProgress(context, plan.settings());
        aloneToGo = context.isRestored() ? aloneAfterPause : 0;
    }

    @Override
    public void open() {
        layout = plan.windows().layout();
        outbox = new Outbox<>(plan.sharding(), output);
        inNoWindow = metrics.counter(LateEvents.IN_NO_WINDOW_METRIC);
        slices = new HashMap<>();
        budget = new BufferBudget();
        current = new Slice<>(0, 0);
        previous = current;
        earliestEnd = Long.MAX_VALUE;
        copiesEvents = aggregation.mayHoldEvents() && getExecutionConfig().isObjectReuseEnabled();
        if (plan.rule().hasEarlyRows()) {
            scheduleFlush();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if the callback throws.
    private void scheduleFlush() {
        // Several per interval, or what arrives just after the keyed side's tick would wait for two.
        long period = Math.max(1, plan.rule().earlyMillis() / FLUSHES_PER_EARLY_INTERVAL);
        long now = getProcessingTimeService().getCurrentProcessingTime();
        getProcessingTimeService().registerTimer(now - Math.floorMod(now, period) + period, time -> {
            flushUpTo(Long.MAX_VALUE);
            scheduleFlush();
        });
    }

    @Override
    public void processElement(StreamRecord<T> element) throws Exception {
        long time = element.getTimestamp();
        if ((time < current.from || time >= current.end) && !turnToSliceOf(element)) {
            return;
        }
        T event = copiesEvents ? aggregation.events().copy(element.getValue()) : element.getValue();
        K key = aggregation.keyOf(event);
        Slice<K, ACC> slice = current;
        Partial<K, ACC> partial = slice.byKey.get(key);
        if (partial == null) {
            Partial<K, ACC> first = new Partial<>(slice.end, aggregation.keys().copy(key), aggregation.start(event), 1);
            slice.partials.add(first);
            if (budget.combiningPays()) {
                slice.byKey.put(first.key, first);
            }
        } else {
            partial.add(aggregation.function().add(event, partial.accumulator));
        }
        slice.events++;
        if (budget.add(partial == null)) {
            flushUpTo(Long.MAX_VALUE);
        }
    }

    /** Makes the event's slice the current one. Returns false if the event was dealt with in another way. */
    private boolean turnToSliceOf(StreamRecord<T> element) throws Exception {
        long time = TimeDomain.requireTimestamp(element.getTimestamp());
        Slice<K, ACC> slice = previous;
        if (time < slice.from || time >= slice.end) {
            if (!layout.covers(time)) {
                inNoWindow.inc();
                return false;
            }
            tryMergeOnce(element.getValue());
            long end = layout.sliceEnd(time);
            if (aloneToGo > 0 || FiringRule.isClosed(end, progress.watermark())) {
                aloneToGo = Math.max(0, aloneToGo - 1);
                outbox.sendAlone(aggregation.keyOf(element.getValue()), element.getValue(), time);
                return false;
            }
            slice = slices.computeIfAbsent(end, absent -> new Slice<>(time, end));
            slice.from = Math.min(slice.from, time);
            earliestEnd = Math.min(earliestEnd, end);
        }
        if (slice != current) {
            previous = current;
            current = slice;
        }
        return true;
    }

    /** A missing merge should fail on the first event, not on the day when two partials first meet. */
    private void tryMergeOnce(T event) {
        if (!mergeTried) {
            mergeTried = true;
            aggregation.merge(
                    aggregation.start(aggregation.events().copy(event)),
                    aggregation.start(aggregation.events().copy(event)));
        }
    }

    /** Sends on the slices that this watermark reaches. */
    private void flushUpTo(long watermark) {
        if (slices.isEmpty() || !FiringRule.isClosed(earliestEnd, watermark)) {
            return;
        }
        List<Slice<K, ACC>> due = new ArrayList<>();
        earliestEnd = Long.MAX_VALUE;
        for (Slice<K, ACC> slice : slices.values()) {
            if (FiringRule.isClosed(slice.end, watermark)) {
                due.add(slice);
            } else {
                earliestEnd = Math.min(earliestEnd, slice.end);
            }
        }
        due.sort(Comparator.comparingLong(slice -> slice.end));
        int partials = 0;
        int events = 0;
        for (Slice<K, ACC> slice : due) {
            slices.remove(slice.end);
            partials += slice.partials.size();
            events += slice.events;
            slice.partials.forEach(outbox::add);
        }
        outbox.sendAll();
        budget.sent(partials, events);
        current = new Slice<>(0, 0);
        previous = current;
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        flushUpTo(progress.advanceTo(mark.getTimestamp()));
        super.processWatermark(mark);
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        if (status.isIdle()) {
            flushUpTo(Long.MAX_VALUE);
            aloneToGo = aloneAfterPause;
        }
        super.processWatermarkStatus(status);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        flushUpTo(Long.MAX_VALUE);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        progress.save();
    }

    @Override
    public void finish() {
        flushUpTo(Long.MAX_VALUE);
    }
}
