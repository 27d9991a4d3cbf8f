package dev.sash.window;

import dev.sash.time.Amount;
import dev.sash.time.InvalidWindowException;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;

/**
 * Assigns sessions, which end a gap after their last event. As in Flink, events exactly a gap apart join. Immutable.
 */
public final class SessionWindows extends MergingWindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final Amount gap;
    private final @Nullable GridWindows cells;
    private final TimeDomain domain;

    public SessionWindows(TemporalAmount gap) {
        this(Amount.of(gap), null, TimeDomain.EVENT_TIME);
    }

    private SessionWindows(Amount gap, @Nullable GridWindows cells, TimeDomain domain) {
        this.gap = gap.requirePositive("gap").requireElapsed("gap");
        if (cells != null && !cells.definition().isTumbling()) {
            throw new InvalidWindowException("{gap} " + gap + " cannot be combined with {slide} or {step}:"
                    + " sessions are cut at tumbling windows only");
        }
        this.cells = cells;
        this.domain = domain;
    }

    /** Ends every session at the boundaries of these tumbling windows, such as local midnight. */
    public SessionWindows cutAt(GridWindows tumbling) {
        return new SessionWindows(gap, tumbling, domain);
    }

    public SessionWindows inProcessingTime() {
        return new SessionWindows(gap, cells, TimeDomain.PROCESSING_TIME);
    }

    public Amount gap() {
        return gap;
    }

    /** The tumbling windows that cut the sessions, if any. */
    public @Nullable GridWindows cells() {
        return cells;
    }

    @Override
    public Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        long time = domain.timeOf(timestamp, context);
        return List.of(new TimeWindow(time, endAfter(time)));
    }

    /** The end of a session whose last event is at this time. */
    public long endAfter(long time) {
        return Math.min(time + gap.millis(), cellEnd(time));
    }

    /** Whether an event at a time from {@code start} on joins the session from {@code start} to {@code end}. */
    public boolean reaches(long start, long end, long time) {
        return time < end || (time == end && end < cellEnd(start));
    }

    @Override
    public void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        if (cells == null) {
            TimeWindow.mergeWindows(windows, callback);
            return;
        }
        // Flink also merges windows that only touch, as those on both sides of a cut do.
        Map<Long, List<TimeWindow>> byCell = new HashMap<>();
        for (TimeWindow window : windows) {
            byCell.computeIfAbsent(cellEnd(window.getStart()), end -> new ArrayList<>())
                    .add(window);
        }
        byCell.values().forEach(inOneCell -> TimeWindow.mergeWindows(inOneCell, callback));
    }

    private long cellEnd(long time) {
        return cells == null ? Long.MAX_VALUE : cells.layout().lastEnd(time);
    }

    @Override
    public Trigger<Object, TimeWindow> getDefaultTrigger() {
        return domain.defaultTrigger();
    }

    @Override
    public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }

    @Override
    public boolean isEventTime() {
        return domain == TimeDomain.EVENT_TIME;
    }

    @Override
    public String toString() {
        return "sessions with a gap of " + gap.spelledPlainly()
                + (cells == null ? "" : ", cut at " + cells.definition()) + ", " + domain;
    }
}
