package dev.sash.time;

import java.util.ArrayList;
import java.util.List;

/** Windows that all start with their period, and end at each step inside it and at its end. */
final class CumulatingLayout implements Layout {
    private final Grid periods;
    private final Grid steps;

    CumulatingLayout(WindowDefinition definition) {
        this.periods = definition.starts();
        this.steps = definition.steps();
    }

    @Override
    public List<Bounds> windowsOf(long time) {
        long start = periods.floor(time);
        long last = lastEnd(time);
        List<Bounds> windows = new ArrayList<>();
        for (long end = steps.next(time); end < last; end = steps.next(end)) {
            windows.add(new Bounds(start, end));
        }
        windows.add(new Bounds(start, last));
        return windows;
    }

    @Override
    public long lastEnd(long time) {
        return periods.next(time);
    }

    @Override
    public long nextEnd(long time) {
        return Math.min(steps.next(time), periods.next(time));
    }

    @Override
    public List<Bounds> windowsEndingAt(long end) {
        return nextEnd(end - 1) == end ? List.of(endingAt(end)) : List.of();
    }

    @Override
    public long sliceEnd(long time) {
        return nextEnd(time);
    }

    @Override
    public Bounds after(Bounds window) {
        return endingAt(nextEnd(window.end()));
    }

    @Override
    public Bounds before(Bounds window) {
        return endingAt(Math.max(steps.floor(window.end() - 1), window.start()));
    }

    @Override
    public boolean mayLeaveGaps() {
        return false;
    }

    private Bounds endingAt(long end) {
        return new Bounds(periods.floor(end - 1), end);
    }
}
