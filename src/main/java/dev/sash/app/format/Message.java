package dev.sash.app.format;

import org.jspecify.annotations.Nullable;

/** One message of a topic. It may be a view that moves on to the next, so nothing keeps it. */
public interface Message {
    /** The array in which the value lies. */
    byte[] bytes();

    int valueStart();

    /** Negative for a tombstone. */
    int valueLength();

    /** Negative if it has none. */
    long timestamp();

    long offset();

    /** Negative if it has no key. */
    int keyLength();

    byte @Nullable [] key();

    /** The last header of this name, if any. */
    byte @Nullable [] header(String name);
}
