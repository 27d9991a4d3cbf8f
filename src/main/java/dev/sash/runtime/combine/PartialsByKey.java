package dev.sash.runtime.combine;

import org.jspecify.annotations.Nullable;

/**
 * A hash table of partials by their keys.
 *
 * <p>Every event is looked up here. A {@code HashMap} shares its compiled code with all others in the process, and so
 * calls {@code hashCode} and {@code equals} the slow way; it also puts one more object between a key and its value.
 */
final class PartialsByKey<K, ACC> {
    private static final int SLOTS_PER_KEY = 6;
    /** Keys whose hashes collide beyond this are not found again. They then combine after the shuffle. */
    private static final int MOST_PROBES = 16;

    private static final int GOLDEN_RATIO = 0x9e3779b9;

    private @Nullable Partial<K, ACC>[] slots;
    private int size;

    PartialsByKey(int expectedKeys) {
        slots = slotsFor(expectedKeys);
    }

    @SuppressWarnings("unchecked")
    private static <K, ACC> @Nullable Partial<K, ACC>[] slotsFor(int keys) {
        return (Partial<K, ACC>[]) new Partial<?, ?>[2 * Integer.highestOneBit(SLOTS_PER_KEY * (keys + 1))];
    }

    int size() {
        return size;
    }

    @Nullable
    Partial<K, ACC> get(K key) {
        int hash = key.hashCode();
        Partial<K, ACC> first = slots[firstSlot(hash)];
        if (first == null || holds(first, key, hash)) {
            return first;
        }
        int slot = slotOf(key, hash);
        return slot < 0 ? null : slots[slot];
    }

    /** Replaces the partial of the same key, if there is one. */
    void put(Partial<K, ACC> partial) {
        partial.hash = partial.key.hashCode();
        if (place(partial) && ++size * SLOTS_PER_KEY > slots.length) {
            @Nullable Partial<K, ACC>[] old = slots;
            slots = slotsFor(size);
            for (Partial<K, ACC> earlier : old) {
                if (earlier != null) {
                    place(earlier);
                }
            }
        }
    }

    /** Returns whether that took a free slot. */
    private boolean place(Partial<K, ACC> partial) {
        int slot = slotOf(partial.key, partial.hash);
        if (slot < 0) {
            return false;
        }
        boolean wasFree = slots[slot] == null;
        slots[slot] = partial;
        return wasFree;
    }

    /** The key's slot, or else a free one, or else -1. */
    private int slotOf(K key, int hash) {
        int first = firstSlot(hash);
        for (int probes = 0; probes < MOST_PROBES; probes++) {
            int slot = (first + probes) & (slots.length - 1);
            Partial<K, ACC> partial = slots[slot];
            if (partial == null || holds(partial, key, hash)) {
                return slot;
            }
        }
        return -1;
    }

    private int firstSlot(int hash) {
        return (hash * GOLDEN_RATIO) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean holds(Partial<K, ACC> partial, K key, int hash) {
        return partial.key == key || (partial.hash == hash && key.equals(partial.key));
    }
}
