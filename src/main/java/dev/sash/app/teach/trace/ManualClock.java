package dev.sash.app.teach.trace;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.clock.Clock;
import org.apache.flink.util.concurrent.NeverCompleteFuture;
import org.jspecify.annotations.Nullable;

/** Processing time that moves only when told to. Flink's timer service only ever asks for its earliest timer. */
final class ManualClock extends Clock implements ProcessingTimeService {
    private long now;
    private long due;
    private @Nullable ProcessingTimeCallback callback;

    void advanceTo(long time) throws Exception {
        while (callback != null && due <= time) {
            ProcessingTimeCallback next = callback;
            callback = null;
            now = due;
            next.onProcessingTime(due);
        }
        now = time;
    }

    @Override
    public long absoluteTimeMillis() {
        return now;
    }

    @Override
    public long relativeTimeMillis() {
        return now;
    }

    @Override
    public long relativeTimeNanos() {
        return now * 1_000_000;
    }

    @Override
    public Clock getClock() {
        return this;
    }

    @Override
    public ScheduledFuture<?> registerTimer(long time, ProcessingTimeCallback target) {
        due = time;
        callback = target;
        return new NeverCompleteFuture(0);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(ProcessingTimeCallback target, long delay, long period) {
        throw new UnsupportedOperationException("The window operator sets no repeating timers");
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(ProcessingTimeCallback target, long delay, long period) {
        return scheduleAtFixedRate(target, delay, period);
    }

    @Override
    public CompletableFuture<Void> quiesce() {
        return CompletableFuture.completedFuture(null);
    }
}
