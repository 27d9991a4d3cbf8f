package dev.sash.runtime.combine;

import dev.sash.internal.ExecutionMode;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.WindowMetrics;
import dev.sash.runtime.state.SavedProgress;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.flink.annotation.Internal;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * The half of the fast path for grids that runs before the shuffle. A subclass combines its input per key and slice in
 * a bounded buffer. This class sends the partial results to their shards.
 *
 * <p>For each event, a subclass takes the {@link #zone} of its key, and then does one of three things:
 *
 * <ol>
 *   <li>If the zone's slices do not cover the event's time, it calls {@link #countInNoWindow}.
 *   <li>If the event's slice {@link #mayBeLate}, it calls {@link #sendAlone}.
 *   <li>Else it combines the event, and later hands the result to {@link #addPartial}.
 * </ol>
 *
 * @param <IN> an element of the input: one event, or many
 * @param <T> one event
 */
@Internal
public abstract class Combiner<IN, T, K, ACC> extends BufferingOperator<IN, T> {
    private static final long serialVersionUID = 1L;

    private final FastPathPlan<T, K, ACC, ?> plan;

    private transient SavedProgress progress;
    private transient Outbox<T, K, ACC> outbox;
    private transient Counter inNoWindow;

    /** One that passes every watermark on at once. */
    protected Combiner(FastPathPlan<T, K, ACC, ?> plan) {
        this(plan, 0);
    }

    Combiner(FastPathPlan<T, K, ACC, ?> plan, long bufferTimeout) {
        super(plan.rule(), bufferTimeout);
        this.plan = plan;
    }

    /**
     * Takes out of the buffer at least the partial results whose slice this watermark closes, and hands them to
     * {@link #addPartial}. {@link Long#MAX_VALUE} asks for all.
     */
    protected abstract void emptyUpTo(long watermark) throws IOException;

    /** The slices and the shards of the keys in a zone. Unless the windows have a zone per key, give null. */
    protected final Outbox.Zone zone(@Nullable ZoneId id) {
        return outbox.zone(id);
    }

    protected final void countInNoWindow(long events) {
        inNoWindow.inc(events);
    }

    protected final void sendAlone(Outbox.Zone zone, T event, long time) throws Exception {
        beforeSendingAlone();
        outbox.sendAlone(zone, plan.aggregation().keyOf(event), event, time);
    }

    /**
     * Packs the result of {@code count} events. The key and the accumulator are written at once, so both may be reused.
     * The keyed side is fastest if partial results come slice by slice, earliest first.
     */
    protected final void addPartial(Outbox.Zone zone, long sliceEnd, K key, ACC accumulator, int count)
            throws IOException {
        outbox.add(zone, sliceEnd, key, accumulator, count);
    }

    /**
     * Sends all that is packed. Call it after emptying a large buffer: parcels then span few slices, and BATCH mode can
     * fire the earlier ones before it takes in the later.
     */
    protected final void sendParcels() throws IOException {
        outbox.sendBefore(Long.MAX_VALUE);
    }

    final Outbox<T, K, ACC> outbox() {
        return outbox;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        progress = new SavedProgress(context, plan.settings());
        watermark = progress.watermark();
    }

    @Override
    public void open() throws Exception {
        super.open();
        outbox = new Outbox<>(plan, ExecutionMode.isBatch(this), output);
        inNoWindow = metrics.counter(WindowMetrics.IN_NO_WINDOW);
    }

    @Override
    final void sendUpTo(long reached) throws IOException {
        emptyUpTo(reached);
        outbox.sendBefore(reached);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        progress.advanceTo(watermark);
        progress.save();
    }
}
