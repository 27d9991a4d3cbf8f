package dev.sash.slicing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What crosses the network to one shard: partials, with those of a slice next to each other, or one event that may be
 * late.
 */
record Parcel<T, K, ACC>(
        int shardKey,
        List<Partial<K, ACC>> partials,
        @Nullable T event) {}
