package dev.sash.runtime;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Tries the user's {@code merge} on a subtask's first events. Flink never calls it for plain windows, so it is often a
 * stub. That should fail at once, and not give wrong rows on the day when two partial results first meet.
 *
 * <p>Two events are merged, and also added one after the other. The merge is a stub if its result is not that of the
 * adding, but that of one event alone or of none. Other differences are let through, since an approximate function
 * may have them. Results with no {@code equals} never look like a stub.
 */
@Internal
public final class MergeCheck<T, K, ACC> {
    /** The first events may all be zeros, or be skipped by the function. */
    private static final int EVENTS = 64;

    /** A function that picks one event at random must not be taken for a stub by chance. */
    private static final int TRIES = 16;

    private static final double ROUNDING = 1e-6;

    private final Aggregation<T, K, ACC, ?> aggregation;
    private final Map<K, T> latest = new HashMap<>();
    private int eventsLeft = EVENTS;

    public MergeCheck(Aggregation<T, K, ACC, ?> aggregation) {
        this.aggregation = aggregation;
    }

    public boolean isDone() {
        return eventsLeft == 0;
    }

    /** Pairs the event with the one before it of the same key, or else with itself. */
    public void check(T event) throws Exception {
        T second = copy(event);
        T first = Objects.requireNonNullElse(latest.put(aggregation.keyOf(second), second), second);
        if (--eventsLeft == 0) {
            latest.clear();
        }
        for (int tries = 0; tries < TRIES; tries++) {
            if (!looksLikeAStub(first, second)) {
                return;
            }
        }
        throw aggregation.mergeIsMissing(
                "gave the result " + resultOf(merged(first, second)) + " for two events, but add gave "
                        + added(List.of(first, second)) + " for them",
                null);
    }

    private boolean looksLikeAStub(T first, T second) {
        Object result;
        try {
            ACC both = merged(first, second);
            if (both == null) {
                return false;
            }
            result = resultOf(both);
        } catch (Aggregation.MissingMergeException e) {
            throw e;
        } catch (RuntimeException e) {
            // The function may refuse events that share no window, or need more than two for a result.
            return false;
        }
        Predicate<List<T>> givesTheSame = events -> same(result, added(events));
        return Stream.of(List.of(first, second), List.of(second, first)).noneMatch(givesTheSame)
                && Stream.of(List.<T>of(), List.of(first), List.of(second)).anyMatch(givesTheSame);
    }

    /** Null if the function keeps nothing of one of the events, so that there is nothing to merge. */
    private @Nullable ACC merged(T first, T second) {
        ACC one = aggregation.start(copy(first));
        ACC other = aggregation.start(copy(second));
        return one == null || other == null ? null : aggregation.merge(one, other);
    }

    private @Nullable Object added(List<T> events) {
        try {
            ACC accumulator = aggregation.function().createAccumulator();
            for (T event : events) {
                accumulator = aggregation.add(copy(event), accumulator);
            }
            return resultOf(accumulator);
        } catch (RuntimeException e) {
            // An average of no events may divide by zero. Flink would never ask for it, so this is no fault.
            return e;
        }
    }

    private @Nullable Object resultOf(@Nullable ACC accumulator) {
        return accumulator == null ? null : aggregation.function().getResult(accumulator);
    }

    private T copy(T event) {
        return aggregation.events().copy(event);
    }

    private static boolean same(@Nullable Object a, @Nullable Object b) {
        if (Objects.deepEquals(a, b)) {
            return true;
        }
        return (a instanceof Double || a instanceof Float)
                && b instanceof Number other
                && Math.abs(((Number) a).doubleValue() - other.doubleValue())
                        <= ROUNDING * Math.max(1, Math.abs(other.doubleValue()));
    }
}
