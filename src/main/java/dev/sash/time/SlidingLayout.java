package dev.sash.time;

import java.util.ArrayList;
import java.util.List;

/** Tumbling and sliding windows: one starts at each boundary of a grid. */
final class SlidingLayout implements Layout {
    private enum EndRule {
        /** The size is n slides, and a window ends n boundaries after its start. */
        BOUNDARIES,
        ELAPSED,
        /** The one rule under which a later window can end sooner, or be empty. */
        WALL_CLOCK
    }

    private final Grid starts;
    private final Amount size;
    private final long slides;
    private final EndRule rule;
    private final long shortest;
    private final long longest;

    SlidingLayout(WindowDefinition definition) {
        this.starts = definition.starts();
        this.size = definition.size();
        this.slides = size.wholeTimes(definition.slide());
        boolean clockChanges = !definition.zone().getRules().isFixedOffset();
        if (slides > 0) {
            this.rule = EndRule.BOUNDARIES;
        } else if (definition.slide().averageMillis() <= Amount.HOUR || (size.months() == 0 && !clockChanges)) {
            this.rule = EndRule.ELAPSED;
        } else {
            this.rule = EndRule.WALL_CLOCK;
        }
        long leeway = 2 * ZoneClock.LARGEST_OFFSET + (size.months() == 0 ? 0 : 7 * Amount.DAY);
        this.shortest = Math.max(1, size.averageMillis() - leeway);
        this.longest = size.averageMillis() + leeway;
    }

    @Override
    public List<Bounds> windowsOf(long time) {
        List<Bounds> windows = new ArrayList<>();
        for (long start = firstCandidate(time); start <= time; start = starts.next(start)) {
            long end = endOf(start);
            if (end > time) {
                windows.add(new Bounds(start, end));
            }
        }
        return windows;
    }

    @Override
    public boolean endsInOrder() {
        return rule != EndRule.WALL_CLOCK;
    }

    @Override
    public long lastEnd(long time) {
        long start = starts.floor(time);
        long last = endOf(start);
        while (rule == EndRule.WALL_CLOCK && start + longest > Math.max(last, time)) {
            start = starts.floor(start - 1);
            last = Math.max(last, endOf(start));
        }
        return last > time ? last : Long.MIN_VALUE;
    }

    @Override
    public long nextEnd(long time) {
        if (rule == EndRule.BOUNDARIES) {
            return starts.next(time);
        }
        if (rule == EndRule.ELAPSED) {
            return endOf(firstCandidate(time));
        }
        long first = Long.MAX_VALUE;
        for (long start = firstCandidate(time); start + shortest < first; start = starts.next(start)) {
            long end = endOf(start);
            if (end > time && end > start) {
                first = Math.min(first, end);
            }
        }
        return first;
    }

    @Override
    public List<Bounds> windowsEndingAt(long end) {
        long first = firstCandidate(end - 1);
        if (rule != EndRule.WALL_CLOCK) {
            return endOf(first) == end ? List.of(new Bounds(first, end)) : List.of();
        }
        List<Bounds> windows = new ArrayList<>();
        for (long start = first; start + shortest <= end; start = starts.next(start)) {
            if (endOf(start) == end) {
                windows.add(new Bounds(start, end));
            }
        }
        return windows;
    }

    @Override
    public long sliceEnd(long time) {
        return rule == EndRule.BOUNDARIES ? starts.next(time) : Math.min(starts.next(time), nextEnd(time));
    }

    @Override
    public Bounds after(Bounds window) {
        long start = window.start();
        do {
            start = starts.next(start);
        } while (endOf(start) <= start);
        return new Bounds(start, endOf(start));
    }

    @Override
    public Bounds before(Bounds window) {
        long start = window.start();
        do {
            start = starts.floor(start - 1);
        } while (endOf(start) <= start);
        return new Bounds(start, endOf(start));
    }

    @Override
    public boolean mayLeaveGaps() {
        return rule != EndRule.BOUNDARIES;
    }

    private long endOf(long start) {
        return switch (rule) {
            case BOUNDARIES -> starts.forward(start, slides);
            case ELAPSED -> start + size.millis();
            case WALL_CLOCK -> starts.firstShowing(start, size);
        };
    }

    /** A boundary such that every window that starts before it has ended by {@code time}. */
    private long firstCandidate(long time) {
        return switch (rule) {
            case BOUNDARIES -> starts.back(starts.floor(time), slides - 1);
            case ELAPSED -> starts.next(time - size.millis());
            case WALL_CLOCK -> starts.next(time - longest);
        };
    }
}
