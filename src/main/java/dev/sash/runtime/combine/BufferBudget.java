package dev.sash.runtime.combine;

import org.apache.flink.annotation.Internal;

/**
 * Decides when a {@link Combiner}'s buffer is full.
 *
 * <p>A large buffer that combines little is worse than none, since each entry has left the processor's cache before it
 * is sent. The combiner then only packs events, as many as stay in that cache, and now and then tries again.
 */
@Internal
public final class BufferBudget {
    public static final int SMALL = 256;

    private static final int LARGE = 1 << 16;
    /** Bounds accumulators that grow with their events, such as sets. */
    private static final int MOST_EVENTS = 1 << 20;

    private static final int PARTIALS_TO_JUDGE_BY = 1 << 12;
    /** Events that are scattered over many slices need a large buffer to get them in order. */
    private static final int FEW_SLICES = 8;

    private static final double EVENTS_PER_PARTIAL_THAT_PAY = 1.5;
    private static final int EVENTS_BETWEEN_TRIES = 32 * LARGE;

    private int mostPartials = LARGE;
    private int partials;
    private int events;
    private long eventsUntilNextTry;

    public boolean combiningPays() {
        return mostPartials == LARGE;
    }

    /** Counts partials that have no event yet, if that does not fill the buffer. */
    boolean tryReserve(int emptyPartials) {
        boolean fit = partials + emptyPartials < mostPartials;
        partials += fit ? emptyPartials : 0;
        return fit;
    }

    /** For those of them that stayed empty. */
    void release(int emptyPartials) {
        partials -= emptyPartials;
    }

    /** Counts an event, and returns whether the buffer is now full. */
    public boolean add(boolean newPartial) {
        return add(newPartial ? 1 : 0, 1);
    }

    /** The same for many events. */
    public boolean add(int newPartials, int newEvents) {
        partials += newPartials;
        events += newEvents;
        return events >= MOST_EVENTS || partials >= mostPartials;
    }

    public void sent(int sentPartials, int sentEvents, int slices) {
        partials -= sentPartials;
        events -= sentEvents;
        if (mostPartials == SMALL) {
            eventsUntilNextTry -= sentEvents;
            mostPartials = eventsUntilNextTry > 0 && slices <= FEW_SLICES ? SMALL : LARGE;
        } else if (sentPartials > PARTIALS_TO_JUDGE_BY && sentEvents < EVENTS_PER_PARTIAL_THAT_PAY * sentPartials) {
            mostPartials = SMALL;
            eventsUntilNextTry = EVENTS_BETWEEN_TRIES;
        }
    }
}
