package dev.sash.time;

import java.util.List;

/**
 * The windows of a {@link WindowDefinition}, in epoch milliseconds. Thread-safe.
 *
 * <p>A <em>slice</em> is the time between two neighbouring edges (starts or ends) of windows, so all its instants lie
 * in the same windows. It is named by its end. Across a clock change two windows can share an end.
 */
public sealed interface Layout permits SlidingLayout, CumulatingLayout {
    static Layout of(WindowDefinition definition) {
        return definition.step() == null ? new SlidingLayout(definition) : new CumulatingLayout(definition);
    }

    /** The windows that hold {@code time}, ordered by start, then end. Empty in a gap between windows. */
    List<Bounds> windowsOf(long time);

    /** The latest end of a window that holds {@code time}, or {@link Long#MIN_VALUE} if none does. */
    long lastEnd(long time);

    /** The first end of any window after {@code time}. */
    long nextEnd(long time);

    /** Ordered by start. */
    List<Bounds> windowsEndingAt(long end);

    /** The end of the slice that holds {@code time}. */
    long sliceEnd(long time);

    /** The window that follows one of this layout, in the order of {@link #windowsOf}. */
    Bounds after(Bounds window);

    /** The inverse of {@link #after}. */
    Bounds before(Bounds window);

    /** Whether some times may lie in no window. */
    boolean mayLeaveGaps();

    default boolean covers(long time) {
        return !mayLeaveGaps() || lastEnd(time) > time;
    }

    /** Whether no window ends before one that starts earlier. A clock that goes back can bring that about. */
    default boolean endsInOrder() {
        return true;
    }
}
