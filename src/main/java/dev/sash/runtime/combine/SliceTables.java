package dev.sash.runtime.combine;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes each new slice's table, on the guess that it will be like the one that was sent last.
 *
 * <p>If that one's keys were busy, the new table starts with an empty accumulator for each. Made in one go, they lie
 * side by side in memory, and no event has to add its key. Only one slice gets a guess, since events may be scattered
 * over thousands.
 */
final class SliceTables<K, ACC> {
    /** With fewer, the accumulators that stay empty cost more than the others save. */
    private static final int EVENTS_OF_A_BUSY_KEY = 8;

    private final BufferBudget budget;
    private final Supplier<@Nullable ACC> emptyAccumulator;

    private @Nullable KeyTable<K, ACC> busyKeys;
    private int expectedKeys;

    SliceTables(BufferBudget budget, Supplier<@Nullable ACC> emptyAccumulator) {
        this.budget = budget;
        this.emptyAccumulator = emptyAccumulator;
    }

    KeyTable<K, ACC> next() {
        KeyTable<K, ACC> table;
        if (!budget.combiningPays()) {
            table = KeyTable.forAppending(expectedKeys);
        } else if (busyKeys != null && budget.tryReserve(busyKeys.size())) {
            table = busyKeys;
            table.renew(emptyAccumulator);
        } else {
            table = new KeyTable<>(expectedKeys);
        }
        busyKeys = null;
        expectedKeys = 0;
        return table;
    }

    void sent(SliceBuffer<K, ACC> slice) {
        KeyTable<K, ACC> table = slice.table;
        int keys = slice.sentPartials;
        budget.release(table.size() - keys);
        expectedKeys = keys;
        // Keys that have gone stay in a table that is passed on, so it is dropped once they are half of it.
        boolean busy = 2 * keys > table.size() && slice.sentEvents >= EVENTS_OF_A_BUSY_KEY * keys;
        busyKeys = busy && table.findsAllKeys() ? table : null;
    }
}
