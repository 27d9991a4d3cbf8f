package dev.sash.slicing;

import dev.sash.function.Streams;
import dev.sash.trigger.FiringRule;
import dev.sash.trigger.PaneTrigger;
import dev.sash.window.GridWindows;
import dev.sash.window.SessionWindows;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.jspecify.annotations.Nullable;

/** Puts the two halves of the fast path into a job: the {@link Combiner}, a shuffle, and the {@link ShardOperator}. */
public final class SlicedAggregation {
    private SlicedAggregation() {}

    public static <T, K, ACC, V, R> SingleOutputStreamOperator<R> apply(
            DataStream<T> events,
            GridWindows windows,
            @Nullable PaneTrigger<?> trigger,
            LatePolicy<T> late,
            Aggregation<T, K, ACC, V> aggregation,
            ProcessWindowFunction<V, R, K, TimeWindow> report,
            TypeInformation<R> resultType) {
        Plan<T, K, ACC, V> plan = new Plan<>(
                windows,
                trigger == null ? FiringRule.NO_EARLY_ROWS : trigger.rule(),
                late,
                aggregation,
                Sharding.forMaxParallelism(events.getExecutionEnvironment().getMaxParallelism()),
                Streams.isBatchMode(events));
        SingleOutputStreamOperator<Parcel<T>> parcels = Streams.chain(
                events, "Combine", parcelType(aggregation), new Combiner<>(plan, Combiner.EVENTS_ALONE_AFTER_A_PAUSE));

        SingleOutputStreamOperator<R> rows = parcels.keyBy(Parcel::shardKey, Types.INT)
                .transform(
                        "Window",
                        resultType,
                        new ShardOperator<>(plan, report, trigger == null ? null : trigger.relay()))
                .setDescription(windows.toString());
        return new SingleOutputStreamOperator<>(rows.getExecutionEnvironment(), rows.getTransformation()) {
            /** To its user this is one operator, but both halves have state to find again. */
            @Override
            public SingleOutputStreamOperator<R> uid(String uid) {
                parcels.uid(uid + "-combine");
                return super.uid(uid);
            }
        };
    }

    /** Only for BATCH mode, which has no late events and no checkpoints. */
    public static <T, K, ACC, V, R> SingleOutputStreamOperator<R> ofSessions(
            DataStream<T> events,
            SessionWindows windows,
            Aggregation<T, K, ACC, V> aggregation,
            ProcessWindowFunction<V, R, K, TimeWindow> report,
            TypeInformation<R> resultType) {
        return new SessionCombiner<>(windows, aggregation)
                .shuffle(events)
                .transform("Window", resultType, new SessionOperator<>(windows, aggregation, report))
                .setDescription(windows.toString());
    }

    @SuppressWarnings("unchecked")
    static <T, K, ACC> TypeInformation<Parcel<T>> parcelType(Aggregation<T, K, ACC, ?> aggregation) {
        return new SerializerType<>(
                (Class<Parcel<T>>) (Class<?>) Parcel.class,
                new ParcelSerializer<>(aggregation.events(), aggregation.keys(), aggregation.accumulators()));
    }
}
