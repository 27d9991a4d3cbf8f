package dev.sash.runtime.state;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The accumulators of a slice or a window by their keys. It is filled by {@link #merge} and read as a whole.
 *
 * <p>Every partial result passes through here. A {@code HashMap} would make an object of each, and calls {@code
 * hashCode} and {@code equals} the slow way, since it shares its compiled code with all others in the process.
 */
@Internal
public final class AccumulatorMap<K, ACC> extends AbstractMap<K, ACC> {
    private static final int SLOTS_PER_KEY = 4;
    private static final int MOST_PROBES = 16;
    private static final int GOLDEN_RATIO = 0x9e3779b9;

    /** Each key, and then its accumulator. */
    private Object[] entries;

    private int length;

    /** By hash, the index of an accumulator in the entries; 0 if free. */
    private int[] slots;

    /** The same for keys that found no slot, as those do whose hashes were made to collide. */
    private @Nullable Map<Object, Integer> withoutSlot;

    public AccumulatorMap(int expectedKeys) {
        int keys = 2 * Integer.highestOneBit(expectedKeys | 1);
        entries = new Object[2 * keys];
        slots = new int[SLOTS_PER_KEY * keys];
    }

    /** The merger must not return null. */
    @Override
    @SuppressWarnings("unchecked")
    public ACC merge(K key, ACC accumulator, BiFunction<? super ACC, ? super ACC, ? extends ACC> merger) {
        if (length == entries.length) {
            grow();
        }
        int at = indexOf(key, length + 1);
        if (at < length) {
            ACC merged = merger.apply((ACC) entries[at], accumulator);
            entries[at] = merged;
            return merged;
        }
        entries[length++] = key;
        entries[length++] = accumulator;
        return accumulator;
    }

    /** A new key is given the index {@code next}. */
    private int indexOf(Object key, int next) {
        int hash = key.hashCode();
        int first = (hash * GOLDEN_RATIO) >>> (Integer.numberOfLeadingZeros(slots.length) + 1);
        for (int probes = 0; probes < MOST_PROBES; probes++) {
            int slot = (first + probes) & (slots.length - 1);
            int at = slots[slot];
            if (at == 0) {
                slots[slot] = next;
                return next;
            }
            if (key.equals(entries[at - 1])) {
                return at;
            }
        }
        if (withoutSlot == null) {
            withoutSlot = new HashMap<>();
        }
        return withoutSlot.computeIfAbsent(key, absent -> next);
    }

    private void grow() {
        entries = Arrays.copyOf(entries, 2 * length);
        slots = new int[2 * slots.length];
        withoutSlot = null;
        for (int at = 0; at < length; at += 2) {
            indexOf(entries[at], at + 1);
        }
    }

    @Override
    public int size() {
        return length / 2;
    }

    @Override
    @SuppressWarnings("unchecked")
    public void forEach(BiConsumer<? super K, ? super ACC> action) {
        for (int at = 0; at < length; at += 2) {
            action.accept((K) entries[at], (ACC) entries[at + 1]);
        }
    }

    @Override
    public Set<Entry<K, ACC>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return length / 2;
            }

            @Override
            public Iterator<Entry<K, ACC>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Entry<K, ACC>> {
        private int at;

        @Override
        public boolean hasNext() {
            return at < length;
        }

        @Override
        @SuppressWarnings("unchecked")
        public Entry<K, ACC> next() {
            return new SimpleEntry<>((K) entries[at++], (ACC) entries[at++]);
        }
    }
}
