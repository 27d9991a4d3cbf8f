package dev.sash.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** A zone's clock as stretches with one offset each, remembered so that a look-up makes no calendar object. */
final class ZoneClock {
    /** From one clock change up to the next. All in milliseconds. */
    record Stretch(long start, long end, long offset, long offsetBefore) {
        /** How far the clock went back at the start; negative if it went forward. */
        long setBack() {
            return offsetBefore - offset;
        }
    }

    /** No offset is larger, so no reading is shown further than this from the same reading in UTC. */
    static final long LARGEST_OFFSET = 18 * Amount.HOUR;

    // A slot stands for about three days, and the slots repeat every 35 years.
    private static final int SLOT_BITS = 28;
    private static final int SLOTS = 4096;

    private final ZoneRules rules;
    // Threads may race here: a stretch is immutable, and is checked before use.
    private final @Nullable Stretch[] seen;

    ZoneClock(ZoneId zone) {
        this.rules = zone.getRules();
        this.seen = new Stretch[rules.isFixedOffset() ? 1 : SLOTS];
    }

    Stretch at(long time) {
        int slot = (int) (time >> SLOT_BITS) & (seen.length - 1);
        Stretch stretch = seen[slot];
        if (stretch == null || time < stretch.start || time >= stretch.end) {
            stretch = lookUp(time);
            seen[slot] = stretch;
        }
        return stretch;
    }

    /** The first instant at which the clock shows {@code local} or later. */
    long firstShowing(long local) {
        Stretch stretch = at(local - LARGEST_OFFSET);
        while (local - stretch.offset >= stretch.end) {
            stretch = at(stretch.end);
        }
        return Math.max(local - stretch.offset, stretch.start);
    }

    private Stretch lookUp(long time) {
        Instant instant = Instant.ofEpochMilli(time);
        ZoneOffsetTransition last = rules.previousTransition(instant.plusMillis(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        long offset = rules.getOffset(instant).getTotalSeconds() * 1000L;
        return new Stretch(
                last == null ? Long.MIN_VALUE : last.toEpochSecond() * 1000,
                next == null ? Long.MAX_VALUE : next.toEpochSecond() * 1000,
                offset,
                last == null ? offset : last.getOffsetBefore().getTotalSeconds() * 1000L);
    }
}
