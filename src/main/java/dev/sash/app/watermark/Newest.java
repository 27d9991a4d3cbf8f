package dev.sash.app.watermark;

import dev.sash.app.model.Decoded;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The newest time in one partition, leaving out wild ones.
 *
 * <p>A time a short step past the newest is <em>believed</em> at once. One that leaps further is <em>doubted</em>: a
 * wrong clock and a real gap in the data look alike until more events come. An event back near the believed time
 * drops the doubts; a run of events past the leap confirms it.
 */
public final class Newest implements Serializable {
    private static final long serialVersionUID = 1L;

    static final long NONE = Decoded.NO_TIME;

    /** The longest step that needs no confirming. */
    public static final long LEAP = 15 * 60_000;

    /** The same, for a time that the wall clock has not reached. */
    private static final long LEAP_INTO_FUTURE = 60_000;

    /** More than any zone lies ahead of UTC, and less than a day. */
    public static final long FAR = 15 * 3_600_000;

    private static final int RUN = 8;

    private final long[] doubts = new long[RUN];
    private int doubtCount;
    private long doubtedSince;
    private long believed = NONE;
    private long timesSeen;

    /** Takes in an event's time. A recent reading of the wall clock will do for {@code now}. */
    public void see(long time, long now, TimePolicy policy) {
        if (time == NONE) {
            return;
        }
        timesSeen++;
        if (believed == NONE || isLeap(time, now, policy)) {
            doubt(time, now, policy);
        } else if (time >= believed - LEAP) {
            believed = Math.max(believed, time);
            doubtCount = 0;
        }
    }

    private boolean isLeap(long time, long now, TimePolicy policy) {
        return time - believed > policy.disorder() + (time > now + policy.disorder() ? LEAP_INTO_FUTURE : LEAP);
    }

    private void doubt(long time, long now, TimePolicy policy) {
        if (doubtCount == 0) {
            doubtedSince = now;
        }
        doubts[doubtCount++] = time;
        Arrays.sort(doubts, 0, doubtCount);
        boolean firstPair = believed == NONE && doubtCount > 1 && doubts[0] <= now + policy.disorder();
        if (firstPair || (doubtCount == RUN && runConfirms(doubts[0], now, policy))) {
            do {
                believed = dropEarliestDoubt();
            } while (doubtCount > 0 && !isLeap(doubts[0], now, policy));
        } else if (doubtCount == RUN) {
            dropEarliestDoubt();
        }
    }

    /** One device with a wrong clock can send a whole batch, so a run into the future has to last, too. */
    private boolean runConfirms(long time, long now, TimePolicy policy) {
        return believed == NONE
                || time <= now + policy.disorder()
                || time - believed <= LEAP
                || (time - Math.max(now, believed) < FAR && now - doubtedSince >= policy.idle());
    }

    private long dropEarliestDoubt() {
        long earliest = doubts[0];
        System.arraycopy(doubts, 1, doubts, 0, --doubtCount);
        return earliest;
    }

    /** {@link Decoded#NO_TIME} until two events have been seen. */
    public long believed() {
        return believed;
    }

    /** Since the start or the last restore. */
    public long timesSeen() {
        return timesSeen;
    }

    /** The latest doubted time for rank 0, the one before it for rank 1, or {@link #NONE}. */
    long doubted(int rank) {
        return rank < doubtCount ? doubts[doubtCount - 1 - rank] : NONE;
    }

    public Newest copy() {
        Newest copy = new Newest();
        System.arraycopy(doubts, 0, copy.doubts, 0, doubtCount);
        copy.doubtCount = doubtCount;
        copy.doubtedSince = doubtedSince;
        copy.believed = believed;
        copy.timesSeen = timesSeen;
        return copy;
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(believed);
        out.writeLong(doubtedSince);
        out.writeByte(doubtCount);
        for (int i = 0; i < doubtCount; i++) {
            out.writeLong(doubts[i]);
        }
    }

    public static Newest read(DataInput in) throws IOException {
        Newest newest = new Newest();
        newest.believed = in.readLong();
        newest.doubtedSince = in.readLong();
        newest.doubtCount = in.readByte();
        for (int i = 0; i < newest.doubtCount; i++) {
            newest.doubts[i] = in.readLong();
        }
        return newest;
    }
}
