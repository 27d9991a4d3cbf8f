package dev.sash.app.run.monitor;

import java.util.OptionalLong;

/**
 * When to take an extra checkpoint, so that rows need not wait for the periodic one. Times are in milliseconds.
 *
 * <p>A short interval would do that too. But it would save the whole state again and again, whether or not there are
 * rows, and however long that takes.
 */
final class CheckpointPace {
    /** From the start of one checkpoint to that of the next. */
    private static final long LEAST_INTERVAL = 500;

    /** Extra checkpoints take at most a quarter of the time. So a large state or back pressure leaves only periodic ones. */
    private static final int INTERVAL_PER_DURATION = 4;

    private long latestId = -1;
    private long startedAt;
    private boolean underWay;
    private long nextAt = Long.MIN_VALUE;
    private boolean rowsWait;

    synchronized void started(long checkpointId, long now) {
        latestId = checkpointId;
        startedAt = now;
        underWay = true;
        rowsWait = false;
    }

    synchronized void ended(long checkpointId, long now) {
        if (checkpointId == latestId) {
            underWay = false;
            nextAt = startedAt + Math.max(LEAST_INTERVAL, INTERVAL_PER_DURATION * (now - startedAt));
        }
    }

    /** A subtask gave rows after that checkpoint's barrier. If a later checkpoint has started, it will commit them. */
    synchronized void rowsAfter(long checkpointId) {
        rowsWait |= checkpointId >= latestId;
    }

    /** How long to wait before the next extra checkpoint; empty if there is none to plan now. */
    synchronized OptionalLong delay(long now) {
        return rowsWait && !underWay ? OptionalLong.of(Math.max(now, nextAt) - now) : OptionalLong.empty();
    }

    /** Whether to take one now. This is true only once for the same rows. */
    synchronized boolean takeIfDue(long now) {
        boolean due = delay(now).orElse(1) == 0;
        rowsWait &= !due;
        return due;
    }
}
