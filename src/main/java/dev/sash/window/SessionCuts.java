package dev.sash.window;

import dev.sash.time.InvalidWindowException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;

/**
 * The boundaries at which every session ends.
 *
 * @param cells the tumbling windows between those boundaries, or null if sessions are not cut
 */
record SessionCuts(@Nullable Grids cells) implements Serializable {
    static final SessionCuts NONE = new SessionCuts(null);

    /** The gap is only for the message. */
    static SessionCuts at(Grids tumbling, Object gap) {
        if (tumbling.sizes().size() > 1) {
            throw new InvalidWindowException("{gap} " + gap + " can be cut at one {size} only");
        }
        if (!tumbling.sizes().get(0).isTumbling()) {
            throw new InvalidWindowException("{gap} " + gap + " cannot be combined with {slide} or {step}:"
                    + " sessions are cut at tumbling windows only");
        }
        return new SessionCuts(tumbling);
    }

    /** The first cut after this time. The zone matters only with a zone per key. */
    long next(long time, @Nullable ZoneId zone) {
        return cells == null ? Long.MAX_VALUE : cells.slicesIn(zone).sliceEnd(time);
    }

    /**
     * Unlike Flink's own merging, this also reports two equal windows. Flink's operator would else take the second for a
     * new session, and lose the events of the first.
     */
    void merge(
            Collection<TimeWindow> windows,
            @Nullable ZoneId zone,
            MergingWindowAssigner.MergeCallback<TimeWindow> callback) {
        List<TimeWindow> sorted = new ArrayList<>(windows);
        sorted.sort(Comparator.comparingLong(TimeWindow::getStart));
        for (int first = 0, next = 0; first < sorted.size(); first = next) {
            TimeWindow session = sorted.get(next++);
            // Windows that only touch are merged too, but not those on both sides of a cut.
            long cut = next(session.getStart(), zone);
            while (next < sorted.size()
                    && session.intersects(sorted.get(next))
                    && sorted.get(next).getStart() < cut) {
                session = session.cover(sorted.get(next++));
            }
            if (next - first > 1) {
                callback.merge(new ArrayList<>(sorted.subList(first, next)), session);
            }
        }
    }

    /** Saved state is checked against this text, so it must not change. */
    @Override
    public String toString() {
        return cells == null ? "" : ", cut at " + (cells instanceof GridWindows grid ? grid.definition() : cells);
    }
}
