package dev.sash.runtime;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.jspecify.annotations.Nullable;

/**
 * The user's key and aggregate function, with their serializers.
 *
 * <p>A merge may change either argument and may return one of them, so an accumulator that is passed to it is spent.
 *
 * @param mayHoldEvents whether an accumulator could refer to a mutable part of an event
 */
@Internal
public record Aggregation<T, K, ACC, V>(
        KeySelector<T, K> key,
        AggregateFunction<T, ACC, V> function,
        TypeSerializer<T> events,
        TypeSerializer<K> keys,
        TypeSerializer<ACC> accumulators,
        boolean mayHoldEvents)
        implements Serializable {

    public static <T, K, ACC, V> Aggregation<T, K, ACC, V> of(
            KeyedStream<T, K> keyed, AggregateFunction<T, ACC, V> function, TypeInformation<ACC> accumulatorType) {
        return of(
                keyed.getType(),
                keyed.getKeySelector(),
                keyed.getKeyType(),
                function,
                accumulatorType,
                keyed.getExecutionConfig().getSerializerConfig());
    }

    /** For a job that has no stream of single events. */
    public static <T, K, ACC, V> Aggregation<T, K, ACC, V> of(
            TypeInformation<T> eventType,
            KeySelector<T, K> key,
            TypeInformation<K> keyType,
            AggregateFunction<T, ACC, V> function,
            TypeInformation<ACC> accumulatorType,
            SerializerConfig config) {
        return new Aggregation<>(
                key,
                function,
                eventType.createSerializer(config),
                keyType.createSerializer(config),
                accumulatorType.createSerializer(config),
                MutableParts.mayBeShared(eventType, accumulatorType, config));
    }

    public K keyOf(T event) throws Exception {
        K found = key.getKey(event);
        if (found == null) {
            throw new IllegalArgumentException("The key is null for the event " + event);
        }
        return found;
    }

    /** The accumulator of one event. As in Flink, null stands for an accumulator that holds nothing yet. */
    public @Nullable ACC start(T event) {
        return add(event, null);
    }

    public @Nullable ACC add(T event, @Nullable ACC accumulator) {
        return function.add(event, accumulator == null ? function.createAccumulator() : accumulator);
    }

    public ACC copy(ACC accumulator) {
        return accumulators.copy(accumulator);
    }

    public ACC merge(@Nullable ACC first, ACC second) {
        if (first == null) {
            return second;
        }
        try {
            ACC merged = function.merge(first, second);
            if (merged == null) {
                throw mergeIsMissing("returned null", null);
            }
            return merged;
        } catch (UnsupportedOperationException e) {
            throw mergeIsMissing("is not supported", e);
        }
    }

    /** The same, where either may hold nothing. */
    public @Nullable ACC mergeNullable(@Nullable ACC first, @Nullable ACC second) {
        return second == null ? first : merge(first, second);
    }

    /** Merges each key of {@code part} into {@code totals}; the part is spent unless it is to be kept. */
    public void mergeAll(Map<K, ACC> totals, Map<K, ACC> part, boolean keepPart) {
        BiFunction<ACC, ACC, ACC> merger = this::merge;
        part.forEach((of, accumulator) -> totals.merge(of, keepPart ? copy(accumulator) : accumulator, merger));
    }

    /** The key and the result of combined events, for a report. */
    public String describe(K of, @Nullable ACC accumulator) {
        return Arrays.deepToString(new Object[] {of, accumulator == null ? null : function.getResult(accumulator)});
    }

    /** Tells a merge that is a stub from one that refuses its arguments. */
    static final class MissingMergeException extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        private MissingMergeException(String message, @Nullable Exception cause) {
            super(message, cause);
        }
    }

    MissingMergeException mergeIsMissing(String symptom, @Nullable Exception cause) {
        return new MissingMergeException(
                function.getClass().getName() + ".merge " + symptom + ". Flink never calls merge for plain windows,"
                        + " but Sash.window combines partial results with it: implement it, associative and commutative.",
                cause);
    }
}
