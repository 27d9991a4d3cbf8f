package dev.sash.trigger;

import dev.sash.trigger.Pane.Timing;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;

/**
 * When a window fires and how the row is labelled. {@link PaneTrigger} and the fast aggregation both go by it.
 *
 * @param earlyMillis the interval of early rows, or 0 for none
 * @param earlyInEventTime whether the watermark measures that interval, or else the wall clock
 */
public record FiringRule(long earlyMillis, boolean earlyInEventTime) implements Serializable {
    public static final FiringRule NO_EARLY_ROWS = new FiringRule(0, false);

    /** What makes a window fire. */
    public enum Cause {
        EVENT,
        INTERVAL,
        END
    }

    /** As in Flink, a window closes when time reaches its last millisecond. */
    public static boolean isClosed(long windowEnd, long watermark) {
        return windowEnd - 1 <= watermark;
    }

    /**
     * Labels a firing.
     *
     * @param previous the revision of the last row of this key and window, or null if there was none
     */
    public static Pane pane(Cause cause, boolean closed, @Nullable Long previous, List<TimeWindow> superseded) {
        Timing timing = cause == Cause.END ? Timing.ON_TIME : closed ? Timing.LATE : Timing.EARLY;
        return new Pane(timing, previous == null ? 0 : previous + 1, superseded);
    }

    public boolean hasEarlyRows() {
        return earlyMillis > 0;
    }

    /** The end of the interval that holds {@code time}, with intervals counted from {@code origin}. */
    public long intervalEnd(long time, long origin) {
        return time - Math.floorMod(time - origin, earlyMillis) + earlyMillis;
    }
}
