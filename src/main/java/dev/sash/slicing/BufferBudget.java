package dev.sash.slicing;

/**
 * Decides when the {@link Combiner}'s buffer is full.
 *
 * <p>A large buffer that combines little is worse than none, since each entry has left the processor's cache before it
 * is sent. The combiner then only packs events, as many as stay in that cache, and now and then tries again.
 */
final class BufferBudget {
    private static final int LARGE = 1 << 16;
    private static final int SMALL = 1 << 12;
    /** Bounds accumulators that grow with their events, such as sets. */
    private static final int MOST_EVENTS = 1 << 20;

    private static final double EVENTS_PER_PARTIAL_THAT_PAY = 1.5;
    private static final int EVENTS_BETWEEN_TRIES = 32 * LARGE;

    private int mostPartials = LARGE;
    private int partials;
    private int events;
    private long eventsUntilNextTry;

    boolean combiningPays() {
        return mostPartials == LARGE;
    }

    /** Counts an event, and returns whether the buffer is now full. */
    boolean add(boolean newPartial) {
        partials += newPartial ? 1 : 0;
        return ++events >= MOST_EVENTS || partials >= mostPartials;
    }

    void sent(int sentPartials, int sentEvents) {
        partials -= sentPartials;
        events -= sentEvents;
        if (mostPartials == SMALL) {
            eventsUntilNextTry -= sentEvents;
            mostPartials = eventsUntilNextTry > 0 ? SMALL : LARGE;
        } else if (sentPartials > SMALL && sentEvents < EVENTS_PER_PARTIAL_THAT_PAY * sentPartials) {
            mostPartials = SMALL;
            eventsUntilNextTry = EVENTS_BETWEEN_TRIES;
        }
    }
}
