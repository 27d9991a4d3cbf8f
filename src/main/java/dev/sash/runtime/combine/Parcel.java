package dev.sash.runtime.combine;

import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * What crosses the network under one of Flink's keys: partial results, or one event that may be late. The partial results
 * stay bytes on their way, so that Flink's sorter only copies them.
 *
 * @param key a shard's; for sessions, the user's
 * @param size the number of partials; for a part of a session, the number of its events
 * @param length how many of the bytes count. Only a sender gives more, since it lends its buffer
 */
@Internal
public record Parcel<T>(
        Object key,
        int size,
        byte[] partials,
        int length,
        @Nullable T event) {
    /** In place of the size: the bytes are one of the {@link Pieces} of a parcel's. */
    static final int PIECE = Integer.MAX_VALUE;

    /** It must be written or copied before the buffer is used again, as Flink does with all that is emitted. */
    static <T> Parcel<T> lending(Object key, int size, DataOutputSerializer buffer) {
        return new Parcel<>(key, size, buffer.getSharedBuffer(), buffer.length(), null);
    }

    static <T> Parcel<T> of(Object key, int size, byte[] partials) {
        return new Parcel<>(key, size, partials, partials.length, null);
    }

    static <T> Parcel<T> alone(Object key, T event) {
        return new Parcel<>(key, 0, new byte[0], 0, event);
    }

    /** Gives null for a piece, unless it is the last. */
    public byte @Nullable [] wholePartials(Pieces pieces) {
        return size == PIECE ? pieces.join(partials) : partials;
    }
}
