package dev.sash.app.jobs.dedupe;

import dev.sash.app.column.TextSlots;
import dev.sash.app.display.TextBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A number for each id. Ids are kept as bytes: millions of strings would keep the garbage collector busy. */
final class SeenIds {
    static final long ABSENT = -1;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** With parts, no array comes near the limit of its length, and growing copies little at a time. */
    private static final int PART_BITS = 6;

    /** Each id, and then its number. */
    private final TextBuffer[] entries = new TextBuffer[1 << PART_BITS];

    private final TextSlots[] slots = new TextSlots[entries.length];

    // Where the number of the id that was asked for last lies.
    private TextBuffer part = new TextBuffer(0);
    private int numberAt;

    SeenIds() {
        for (int i = 0; i < entries.length; i++) {
            entries[i] = new TextBuffer(0);
            slots[i] = new TextSlots(0);
        }
    }

    /** Returns the number that the id has already, or {@link #ABSENT}. */
    long putIfAbsent(TextBuffer id, long number) {
        long hash = TextSlots.hash(id.array(), 0, id.length());
        int index = (int) (hash >>> (Long.SIZE - PART_BITS));
        part = entries[index];
        int start = part.length();
        part.append(id.array(), 0, id.length());
        int found = slots[index].putIfAbsent(hash, part.array(), start, part.length());
        numberAt = found + id.length();
        if (found != start) {
            part.setLength(start);
            return (long) LONGS.get(part.array(), numberAt);
        }
        part.reserve(Long.BYTES);
        replace(number);
        return ABSENT;
    }

    /** Gives the id that was asked for last another number. */
    void replace(long number) {
        LONGS.set(part.array(), numberAt, number);
    }
}
