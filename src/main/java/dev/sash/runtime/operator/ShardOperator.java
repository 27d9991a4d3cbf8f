package dev.sash.runtime.operator;

import dev.sash.internal.KeepsWindows;
import dev.sash.internal.WindowLife;
import dev.sash.runtime.Aggregation;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.Sharding;
import dev.sash.runtime.combine.Parcel;
import dev.sash.runtime.combine.Partial;
import dev.sash.runtime.combine.PartialCodec;
import dev.sash.runtime.combine.Pieces;
import dev.sash.runtime.state.AccumulatorMap;
import dev.sash.runtime.state.KeyedProgress;
import dev.sash.runtime.state.Shard;
import dev.sash.window.LateReport;
import dev.sash.window.MultiGridWindows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalWindowFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** The keyed half of the fast path: takes in parcels, judges lateness, and keeps each shard's timers. */
final class ShardOperator<T, K, ACC, V, R>
        extends AbstractUdfStreamOperator<R, InternalWindowFunction<V, R, K, TimeWindow>>
        implements OneInputStreamOperator<Parcel<T>, R>, Triggerable<Object, VoidNamespace>, KeepsWindows {
    private static final long serialVersionUID = 1L;

    /** For the inboxes of all shards together. */
    private static final long MOST_UNREAD_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

    private static final int BYTES_AROUND_A_PARCEL = 128;

    private final FastPathPlan<T, K, ACC, V> plan;

    private transient KeyedProgress<Object> progress;
    private transient boolean inBatchMode;
    private transient Pieces pieces;
    private transient PartialCodec<K, ACC> codec;
    private transient long unreadBytes;
    /** The keys of the last slice that was read, as a guess for the next. */
    private transient int keysPerSlice;

    private transient InternalTimerService<VoidNamespace> timers;
    private transient Map<Object, Shard> shards;
    private transient ValueState<long[]> savedShard;
    private transient ShardWindows<K, ACC> windows;
    private transient LateEvents<T> lateEvents;

    ShardOperator(FastPathPlan<T, K, ACC, V> plan, InternalWindowFunction<V, R, K, TimeWindow> report) {
        super(report);
        this.plan = plan;
    }

    @Override
    public WindowLife life() {
        return plan.late().life();
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        progress = new KeyedProgress<>(this, context, List.of(plan.settings()), super::processWatermark);
    }

    @Override
    public void open() throws Exception {
        timers = getInternalTimerService("sash-timers", VoidNamespaceSerializer.INSTANCE, this);
        // Not the job's mode: BATCH mode can be told not to sort, and then has an ordinary backend.
        inBatchMode = getKeyedStateBackend() instanceof BatchExecutionKeyedStateBackend;
        pieces = new Pieces();
        codec = new PartialCodec<>(plan.aggregation());
        shards = new HashMap<>();
        savedShard =
                getPartitionedState(new ValueStateDescriptor<>("sash-shard", LongPrimitiveArraySerializer.INSTANCE));
        LongSupplier watermark = inBatchMode ? () -> Long.MAX_VALUE : timers::currentWatermark;
        windows = new ShardWindows<>(
                getKeyedStateBackend(),
                plan,
                new WindowFunctionCaller<>(
                        this,
                        output,
                        watermark,
                        plan.aggregation(),
                        plan.trigger(),
                        plan.windows() instanceof MultiGridWindows
                                ? WindowFunctionCaller.KeyedBy.SHARD_OF_SEVERAL_GRIDS
                                : WindowFunctionCaller.KeyedBy.SHARD));
        lateEvents = new LateEvents<>(plan.late(), output, metrics);
        super.open();
    }

    @Override
    public void processElement(StreamRecord<Parcel<T>> element) throws Exception {
        long watermark = progress.beforeElement(element);
        Parcel<T> parcel = element.getValue();
        Shard shard = shard(parcel.key());
        shard.watermark = Math.max(shard.watermark, watermark);
        if (inBatchMode) {
            // Parcels come sorted by time, so earlier windows are complete. Firing them now keeps the heap small.
            advance(shard, element.getTimestamp() - 1);
        }
        T event = parcel.event();
        if (event == null) {
            addPartials(shard, parcel.wholePartials(pieces), element.getTimestamp());
        } else {
            addEvent(shard, event, element.getTimestamp());
        }
        settle(shard);
    }

    private void addEvent(Shard shard, T event, long time) throws Exception {
        Aggregation<T, K, ACC, V> aggregation = plan.aggregation();
        // The event may go to a side output as well, so the accumulator must share nothing with it.
        T own = aggregation.mayHoldEvents() ? aggregation.events().copy(event) : event;
        K key = aggregation.keys().copy(aggregation.keyOf(own));
        Partial<K, ACC> partial = new Partial<>(shard.grids.sliceEnd(time), key, aggregation.start(own), 1);
        if (WindowLife.isClosed(partial.sliceEnd, shard.watermark)) {
            addLate(shard, partial, event, time);
        } else if (partial.accumulator != null) {
            windows.addOnTime(shard, partial.sliceEnd, new HashMap<>(Map.of(key, partial.accumulator)));
        }
    }

    private void addPartials(Shard shard, byte @Nullable [] partials, long closingTime) throws Exception {
        if (partials == null) {
            return;
        }
        shard.inbox.add(partials, closingTime);
        unreadBytes += partials.length + BYTES_AROUND_A_PARCEL;
        if (closingTime <= shard.watermark || plan.rule().hasEarlyRows() || unreadBytes > MOST_UNREAD_BYTES) {
            readInbox(shard);
        }
    }

    private void readInbox(Shard shard) throws Exception {
        while (!shard.inbox.isEmpty()) {
            read(shard, shard.inbox.poll());
        }
    }

    private void read(Shard shard, List<byte[]> parcels) throws Exception {
        Map<Long, Map<K, ACC>> parts = new TreeMap<>();
        for (byte[] bytes : parcels) {
            unreadBytes -= bytes.length + BYTES_AROUND_A_PARCEL;
            for (PartialCodec<K, ACC>.Reader partials = codec.reader(bytes); partials.hasNext(); ) {
                long slice = partials.sliceEnd();
                if (WindowLife.isClosed(slice, shard.watermark)) {
                    addLate(shard, partials.next(), null, slice - 1);
                } else {
                    int guess = parts.isEmpty() ? keysPerSlice : 0;
                    partials.mergeInto(parts.computeIfAbsent(slice, absent -> new AccumulatorMap<>(guess)));
                }
            }
        }
        keysPerSlice = 0;
        for (Map.Entry<Long, Map<K, ACC>> read : parts.entrySet()) {
            keysPerSlice = Math.max(keysPerSlice, read.getValue().size());
            windows.addOnTime(shard, read.getKey(), read.getValue());
        }
    }

    private void advance(Shard shard, long watermark) throws Exception {
        // Slice by slice, so that keys give their rows while they are in the processor's cache.
        while (!shard.inbox.isEmpty() && shard.inbox.due() <= watermark) {
            long due = shard.inbox.due();
            read(shard, shard.inbox.poll());
            windows.advance(shard, due);
        }
        windows.advance(shard, watermark);
    }

    private void addLate(Shard shard, Partial<K, ACC> partial, @Nullable T event, long time) throws Exception {
        ShardWindows.Missed missed = windows.addLate(shard, partial.sliceEnd, partial.key, partial.accumulator);
        if (missed.expired() > 0) {
            String contents = event == null ? plan.aggregation().describe(partial.key, partial.accumulator) : null;
            lateEvents.account(new LateReport<>(
                    event, contents, partial.count, time, shard.watermark, missed.expired() < missed.all()));
        }
    }

    @Override
    public void onEventTime(InternalTimer<Object, VoidNamespace> timer) throws Exception {
        Shard shard = shard(timer.getKey());
        shard.timer = Shard.NEVER;
        advance(shard, timers.currentWatermark());
        settle(shard);
    }

    @Override
    public void onProcessingTime(InternalTimer<Object, VoidNamespace> timer) throws Exception {
        Shard shard = shard(timer.getKey());
        shard.earlyTimer = Shard.NEVER;
        windows.fireEarly(shard);
    }

    /** Leaves the shard with exactly the timers and the state that it needs. */
    private void settle(Shard shard) {
        long due = Math.min(shard.inbox.due(), windows.nextDue(shard));
        if (due != shard.timer) {
            if (shard.timer != Shard.NEVER) {
                timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, shard.timer);
            }
            if (due != Shard.NEVER) {
                timers.registerEventTimeTimer(VoidNamespace.INSTANCE, due);
            }
            shard.timer = due;
        }
        if (shard.earlyTimer == Shard.NEVER && shard.owesEarlyRows()) {
            shard.earlyTimer = plan.rule().intervalEnd(timers.currentProcessingTime(), 0);
            timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, shard.earlyTimer);
        } else if (shard.earlyTimer != Shard.NEVER && !shard.owesEarlyRows()) {
            timers.deleteProcessingTimeTimer(VoidNamespace.INSTANCE, shard.earlyTimer);
            shard.earlyTimer = Shard.NEVER;
        }
        if (due == Shard.NEVER && shard.inBackend) {
            savedShard.clear();
            shard.inBackend = false;
        }
    }

    private Shard shard(Object shardKey) throws Exception {
        Shard shard = shards.get(shardKey);
        if (shard == null) {
            shard = new Shard(plan.windows(), Sharding.zoneOf(shardKey));
            long[] saved = savedShard.value();
            if (saved != null) {
                shard.decode(saved);
            }
            shards.put(shardKey, shard);
        }
        return shard;
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        progress.advanceTo(mark.getTimestamp());
    }

    @Override
    public OperatorSnapshotFutures snapshotState(
            long id, long time, CheckpointOptions options, CheckpointStreamFactory streams) throws Exception {
        for (Map.Entry<Object, Shard> entry : shards.entrySet()) {
            setCurrentKey(entry.getKey());
            readInbox(entry.getValue());
        }
        progress.save(options);
        return super.snapshotState(id, time, options, streams);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        for (Map.Entry<Object, Shard> entry : shards.entrySet()) {
            Shard shard = entry.getValue();
            if (!shard.isEmpty()) {
                setCurrentKey(entry.getKey());
                savedShard.update(shard.encode());
                shard.inBackend = true;
            }
        }
    }
}
