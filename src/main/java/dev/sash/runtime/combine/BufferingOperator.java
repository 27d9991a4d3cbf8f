package dev.sash.runtime.combine;

import dev.sash.internal.ExecutionMode;
import dev.sash.internal.FiringRule;
import dev.sash.internal.WindowLife;
import java.io.IOException;
import org.apache.flink.annotation.Internal;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/**
 * Says when an operator that combines events before the shuffle must send what it holds.
 *
 * <p>Its buffer is not state: it is sent before a barrier, idleness, the end of input, and any watermark that could
 * close a window that it adds to. Only the keyed side can judge lateness, so an event that may be late travels alone.
 *
 * <p>While it is busy, it holds watermarks back for Flink's buffer timeout, except the first that {@link #isUrgent}.
 * That changes no row: the watermark goes on ahead of any event that it could affect.
 *
 * @param <IN> an element of the input: one event, or many
 * @param <T> one event
 */
@Internal
public abstract class BufferingOperator<IN, T> extends AbstractStreamOperator<Parcel<T>>
        implements OneInputStreamOperator<IN, Parcel<T>> {
    private static final long serialVersionUID = 1L;
    /** After idleness or a restore the watermark downstream may be ahead of this one, so this many travel alone. */
    public static final int EVENTS_ALONE_AFTER_A_PAUSE = 10_000;

    private static final int FLUSHES_PER_EARLY_INTERVAL = 5;

    private static final long LONGEST_HOLD_MILLIS = 100;
    private static final int EVENTS_PER_HOLD = 10_000;

    private final FiringRule rule;
    private final long holdMillis;
    /** Tests lower it, so that short runs combine too. */
    int aloneAfterPause = EVENTS_ALONE_AFTER_A_PAUSE;
    /** The highest so far. */
    long watermark = Long.MIN_VALUE;

    private transient int aloneToGo;
    private transient @Nullable Watermark unsent;
    private transient boolean holdsWatermarks;
    private transient boolean passedOneInThisHold;
    private transient long eventsSinceHold;

    /** A negative buffer timeout stands for none. */
    BufferingOperator(FiringRule rule, long bufferTimeout) {
        this.rule = rule;
        this.holdMillis = bufferTimeout < 0 ? LONGEST_HOLD_MILLIS : Math.min(bufferTimeout, LONGEST_HOLD_MILLIS);
    }

    /** Whether rows could wait for a watermark that rises so, and should not. */
    boolean isUrgent(long from, long to) {
        return false;
    }

    /** Sends at least what this watermark needs. {@link Long#MAX_VALUE} asks for all. */
    abstract void sendUpTo(long reached) throws IOException;

    /** Sends that, and then the latest watermark. */
    final void flushUpTo(long reached) throws IOException {
        sendUpTo(reached);
        if (unsent != null) {
            output.emitWatermark(unsent);
            unsent = null;
        }
    }

    /** Whether the next event has to travel alone, given the earliest end that a window of it can have. */
    protected final boolean mayBeLate(long end) {
        return aloneToGo > 0 || WindowLife.isClosed(end, watermark);
    }

    final void countCombined() {
        eventsSinceHold++;
    }

    final void beforeSendingAlone() throws IOException {
        if (unsent != null) {
            flushUpTo(watermark);
        }
        aloneToGo = Math.max(0, aloneToGo - 1);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        aloneToGo = context.isRestored() ? aloneAfterPause : 0;
    }

    @Override
    public void open() throws Exception {
        if (rule.hasEarlyRows()) {
            scheduleFlush();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if the callback throws.
    private void scheduleFlush() {
        // Several per interval, or what arrives just after the keyed side's tick would wait for two.
        long period = Math.max(1, rule.earlyMillis() / FLUSHES_PER_EARLY_INTERVAL);
        long now = getProcessingTimeService().getCurrentProcessingTime();
        getProcessingTimeService().registerTimer(now - Math.floorMod(now, period) + period, time -> {
            flushUpTo(Long.MAX_VALUE);
            scheduleFlush();
        });
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        long before = watermark;
        watermark = Math.max(watermark, mark.getTimestamp());
        unsent = mark;
        if (holdsWatermarks && watermark != Long.MAX_VALUE) {
            if (!isUrgent(before, watermark)) {
                return;
            }
            if (passedOneInThisHold) {
                // Windows close faster than the hold lasts, as in a backlog. A shard then fires many in one visit.
                sendUpTo(watermark);
                return;
            }
            passedOneInThisHold = true;
        }
        flushUpTo(watermark);
        if (eventsSinceHold >= EVENTS_PER_HOLD && holdMillis > 0 && !holdsWatermarks && !ExecutionMode.isBatch(this)) {
            startHolding();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if the callback throws.
    private void startHolding() {
        holdsWatermarks = true;
        passedOneInThisHold = false;
        eventsSinceHold = 0;
        ProcessingTimeService clock = getProcessingTimeService();
        clock.registerTimer(clock.getCurrentProcessingTime() + holdMillis, time -> {
            holdsWatermarks = false;
            flushUpTo(watermark);
        });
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
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        flushUpTo(Long.MAX_VALUE);
    }

    @Override
    public void finish() throws Exception {
        flushUpTo(Long.MAX_VALUE);
    }
}
