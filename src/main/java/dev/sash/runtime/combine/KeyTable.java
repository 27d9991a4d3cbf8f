package dev.sash.runtime.combine;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A hash table with a value and a count for each key.
 *
 * <p>Every event is looked up here, and waits for memory once for each object on the way to its value. So a key's slot
 * points straight at that. A {@code HashMap} also shares its compiled code with all others in the process, and so calls
 * {@code hashCode} and {@code equals} the slow way.
 */
final class KeyTable<K, V> {
    static final int ABSENT = -1;

    private static final int SLOTS_PER_KEY = 3;
    /** Keys whose hashes collide beyond this are not found again. They then combine after the shuffle. */
    private static final int MOST_PROBES = 16;

    private static final int GOLDEN_RATIO = 0x9e3779b9;

    /** The slots that a hash leads to, a power of two. After them come those of keys that are not found again. */
    private int hashed;

    /** For each slot, a key and then its value. */
    private @Nullable Object[] entries;

    private int[] counts;

    /** The slots in use, in the order in which their keys came. */
    private int[] used;

    private int size;
    private int appended;

    KeyTable(int expectedKeys) {
        this(expectedKeys, 0);
    }

    private KeyTable(int keysToPut, int keysToAppend) {
        hashed = 2 * Integer.highestOneBit(SLOTS_PER_KEY * keysToPut | 1);
        entries = new Object[2 * (hashed + keysToAppend)];
        counts = new int[hashed + keysToAppend];
        used = new int[keysToPut + keysToAppend + 1];
    }

    static <K, V> KeyTable<K, V> forAppending(int expectedKeys) {
        return new KeyTable<>(0, expectedKeys);
    }

    /** Gives each key a new value and a count of 0. */
    void renew(Supplier<@Nullable V> values) {
        // New arrays, since storing into an old one costs the garbage collector more.
        entries = entries.clone();
        counts = new int[counts.length];
        for (int i = 0; i < size; i++) {
            entries[2 * used[i] + 1] = values.get();
        }
    }

    int size() {
        return size;
    }

    boolean findsAllKeys() {
        return appended == 0;
    }

    /** The slot of the key that came as number {@code index}, from 0. */
    int slotAt(int index) {
        return used[index];
    }

    /** The keys that came as number {@code from} and after. */
    Object[] keys(int from, int count) {
        Object[] keys = new Object[count];
        for (int i = 0; i < count; i++) {
            keys[i] = key(used[from + i]);
        }
        return keys;
    }

    /** The key's slot, or {@link #ABSENT}. */
    @SuppressWarnings("ReferenceEquality")
    int find(K key) {
        int first = firstSlot(key);
        if (entries[2 * first] == key) {
            return first;
        }
        int slot = slotFor(key, first);
        return slot == ABSENT || entries[2 * slot] == null ? ABSENT : slot;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // A slot in use has a key.
    K key(int slot) {
        return (K) entries[2 * slot];
    }

    @SuppressWarnings("unchecked")
    @Nullable
    V value(int slot) {
        return (V) entries[2 * slot + 1];
    }

    int count(int slot) {
        return counts[slot];
    }

    @Nullable
    V get(K key) {
        int slot = find(key);
        return slot == ABSENT ? null : value(slot);
    }

    /** Takes the value after one more event. */
    void update(int slot, @Nullable V value) {
        // Most functions return their argument, and storing a reference costs a write barrier.
        if (value != entries[2 * slot + 1]) {
            entries[2 * slot + 1] = value;
        }
        counts[slot]++;
    }

    /** Gives a value and lets go of it. */
    @Nullable
    V take(int slot) {
        V value = value(slot);
        entries[2 * slot + 1] = null;
        return value;
    }

    /** Replaces the key's value and count, if it has them. */
    void put(K key, @Nullable V value, int count) {
        if ((size - appended) * SLOTS_PER_KEY > hashed) {
            grow();
        }
        int slot = slotFor(key, firstSlot(key));
        if (slot == ABSENT) {
            append(key, value, count);
        } else {
            store(slot, key, value, count);
        }
    }

    /** Adds an entry that is not found again, without looking at its key. */
    void append(K key, @Nullable V value, int count) {
        int slot = hashed + appended++;
        if (slot == counts.length) {
            counts = Arrays.copyOf(counts, slot + appended);
            entries = Arrays.copyOf(entries, 2 * counts.length);
        }
        store(slot, key, value, count);
    }

    private void store(int slot, K key, @Nullable V value, int count) {
        if (entries[2 * slot] == null) {
            if (size == used.length) {
                used = Arrays.copyOf(used, 2 * size);
            }
            used[size++] = slot;
        }
        entries[2 * slot] = key;
        entries[2 * slot + 1] = value;
        counts[slot] = count;
    }

    private void grow() {
        KeyTable<K, V> larger = new KeyTable<>(size - appended, appended);
        for (int i = 0; i < size; i++) {
            int slot = used[i];
            if (slot < hashed) {
                larger.put(key(slot), value(slot), counts[slot]);
            } else {
                larger.append(key(slot), value(slot), counts[slot]);
            }
        }
        hashed = larger.hashed;
        entries = larger.entries;
        counts = larger.counts;
        used = larger.used;
        appended = larger.appended;
    }

    /** The key's slot, or else a free one, or else {@link #ABSENT}. */
    private int slotFor(K key, int first) {
        for (int probes = 0; probes < MOST_PROBES; probes++) {
            int slot = (first + probes) & (hashed - 1);
            Object other = entries[2 * slot];
            if (other == null || key.equals(other)) {
                return slot;
            }
        }
        return ABSENT;
    }

    private int firstSlot(K key) {
        return (key.hashCode() * GOLDEN_RATIO) >>> (Integer.numberOfLeadingZeros(hashed) + 1);
    }
}
