package dev.sash.app.source.kafka;

import java.util.HashMap;
import java.util.Map;

/** How long each partition is known to have had nothing left to read. Only an answer from the broker adds to that. */
final class Silence {
    /** Surveys further apart than this say nothing of the time between them, when producers may have been shut out. */
    private static final long LONGEST_BETWEEN_SURVEYS = 3_000;

    private record Spell(long end, long since, long until) {}

    private final Map<Integer, Spell> spells = new HashMap<>();

    /** Notes that a partition, read up to {@code offset}, was seen to end at {@code end}. */
    void surveyed(int partition, long offset, long end, long now) {
        Spell spell = spells.get(partition);
        if (offset < end) {
            spells.remove(partition);
        } else if (spell != null && spell.end == end && now - spell.until <= LONGEST_BETWEEN_SURVEYS) {
            spells.put(partition, new Spell(end, spell.since, now));
        } else {
            spells.put(partition, new Spell(end, now, now));
        }
    }

    long of(int partition, long offset) {
        Spell spell = spells.get(partition);
        return spell == null || spell.end != offset ? 0 : spell.until - spell.since;
    }

    void forget() {
        spells.clear();
    }
}
