package dev.sash.app.format;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A message whose parts are objects of their own.
 *
 * @param value null for a tombstone
 * @param headers gives the value of the last header with a name
 */
@SuppressWarnings("ArrayRecordComponent")
public record PlainMessage(
        long offset,
        long timestamp,
        byte @Nullable [] key,
        byte @Nullable [] value,
        Function<String, byte @Nullable []> headers)
        implements Message {
    private static final byte[] NOTHING = {};

    @Override
    public byte[] bytes() {
        return value == null ? NOTHING : value;
    }

    @Override
    public int valueStart() {
        return 0;
    }

    @Override
    public int valueLength() {
        return value == null ? -1 : value.length;
    }

    @Override
    public int keyLength() {
        return key == null ? -1 : key.length;
    }

    @Override
    public byte @Nullable [] header(String name) {
        return headers.apply(name);
    }
}
