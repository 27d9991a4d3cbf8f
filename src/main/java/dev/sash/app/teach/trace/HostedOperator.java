package dev.sash.app.teach.trace;

import dev.sash.app.model.Event;
import dev.sash.window.TimeDomain;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.functions.SerializerFactory;
import org.apache.flink.api.common.state.AggregatingStateDescriptor;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.runtime.metrics.groups.UnregisteredMetricGroups;
import org.apache.flink.runtime.state.DefaultKeyedStateStore;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.LocalRecoveryConfig;
import org.apache.flink.runtime.state.UncompressedStreamCompressionDecorator;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackend;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackendBuilder;
import org.apache.flink.runtime.state.heap.HeapPriorityQueueSetFactory;
import org.apache.flink.runtime.state.metrics.LatencyTrackingStateConfig;
import org.apache.flink.runtime.state.metrics.SizeTrackingStateConfig;
import org.apache.flink.runtime.state.ttl.TtlTimeProvider;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManagerImpl;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.operators.windowing.WindowOperator;
import org.apache.flink.streaming.runtime.operators.windowing.functions.InternalSingleValueProcessWindowFunction;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.StreamTaskCancellationContext;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * Flink's {@link WindowOperator} without a task around it: Flink's heap state and timer service, on the caller's
 * thread. The overrides either supply what a task would or report a step; none decides anything. With {@link
 * ManualClock}, this is all of the teaching tools' use of Flink's internals.
 */
final class HostedOperator<V, R> extends WindowOperator<String, Event, V, R, TimeWindow> {
    private static final long serialVersionUID = 1L;
    private static final KeyGroupRange ONE_GROUP = KeyGroupRange.of(0, 0);

    private final transient ExecutionConfig executionConfig = new ExecutionConfig();
    private final transient ManualClock wallClock = new ManualClock();
    private final transient HeapKeyedStateBackend<String> state;
    private final transient OperatorListener listener;

    HostedOperator(
            WindowAssigner<? super Event, TimeWindow> assigner,
            Trigger<? super Event, TimeWindow> trigger,
            long lateness,
            AggregatingStateDescriptor<Event, ?, V> contents,
            ProcessWindowFunction<V, R, String, TimeWindow> function,
            OperatorListener listener)
            throws Exception {
        super(
                assigner,
                new TimeWindow.Serializer(),
                Event::key,
                StringSerializer.INSTANCE,
                contents,
                new InternalSingleValueProcessWindowFunction<>(function),
                trigger,
                lateness,
                new OutputTag<>("late", Event.TYPE));
        this.listener = listener;
        this.state = new HeapKeyedStateBackendBuilder<>(
                        null,
                        StringSerializer.INSTANCE,
                        getClass().getClassLoader(),
                        1,
                        ONE_GROUP,
                        executionConfig,
                        TtlTimeProvider.DEFAULT,
                        LatencyTrackingStateConfig.disabled(),
                        SizeTrackingStateConfig.disabled(),
                        List.of(),
                        UncompressedStreamCompressionDecorator.INSTANCE,
                        LocalRecoveryConfig.BACKUP_AND_RECOVERY_DISABLED,
                        new HeapPriorityQueueSetFactory(ONE_GROUP, 1, 16),
                        false,
                        new CloseableRegistry())
                .build();
        this.output = new NoOutput<>();
        this.metrics = UnregisteredMetricGroups.createUnregisteredOperatorMetricGroup();
        this.timeServiceManager = InternalTimeServiceManagerImpl.create(
                metrics.getTaskIOMetricGroup(),
                state,
                ONE_GROUP,
                getClass().getClassLoader(),
                this,
                wallClock,
                List.of(),
                StreamTaskCancellationContext.alwaysRunning());
        open();
    }

    void accept(Event event) {
        setCurrentKey(event.key());
        ThrowingRunnable.unchecked(() -> processElement(new StreamRecord<>(event, event.time())))
                .run();
    }

    void advanceWatermark(long time) {
        ThrowingRunnable.unchecked(() -> processWatermark(new Watermark(time))).run();
    }

    void advanceWallClock(long time) {
        ThrowingRunnable.unchecked(() -> wallClock.advanceTo(time)).run();
    }

    /** Flink asks this once for each of an event's windows, just before it adds the event. */
    @Override
    protected boolean isWindowLate(TimeWindow window) {
        boolean late = super.isWindowLate(window);
        if (late) {
            listener.missed(window);
        } else {
            listener.joined(window);
        }
        return late;
    }

    @Override
    protected void sideOutput(StreamRecord<Event> element) {
        listener.dropped();
    }

    @Override
    protected void registerCleanupTimer(TimeWindow window) {
        super.registerCleanupTimer(window);
        listener.cleanUpTimer(window, window.maxTimestamp() + allowedLateness, true);
    }

    @Override
    protected void deleteCleanupTimer(TimeWindow window) {
        super.deleteCleanupTimer(window);
        listener.cleanUpTimer(window, window.maxTimestamp() + allowedLateness, false);
    }

    @Override
    public void onEventTime(InternalTimer<String, TimeWindow> timer) throws Exception {
        listener.timerDue(timer.getNamespace(), TimeDomain.EVENT_TIME, timer.getTimestamp());
        super.onEventTime(timer);
    }

    @Override
    public void onProcessingTime(InternalTimer<String, TimeWindow> timer) throws Exception {
        listener.timerDue(timer.getNamespace(), TimeDomain.PROCESSING_TIME, timer.getTimestamp());
        super.onProcessingTime(timer);
    }

    @Override
    public void setCurrentKey(Object key) {
        state.setCurrentKey((String) key);
        listener.keyed((String) key);
    }

    @Override
    public Object getCurrentKey() {
        return state.getCurrentKey();
    }

    @Override
    public ExecutionConfig getExecutionConfig() {
        return executionConfig;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K> KeyedStateBackend<K> getKeyedStateBackend() {
        return (KeyedStateBackend<K>) state;
    }

    @Override
    public KeyedStateStore getKeyedStateStore() {
        return new DefaultKeyedStateStore(state, new SerializerFactory() {
            @Override
            public <T> TypeSerializer<T> createSerializer(TypeInformation<T> type) {
                return type.createSerializer(executionConfig.getSerializerConfig());
            }
        });
    }

    @Override
    protected <N, S extends State, T> S getOrCreateKeyedState(
            TypeSerializer<N> namespaces, StateDescriptor<S, T> descriptor) throws Exception {
        return state.getOrCreateKeyedState(namespaces, descriptor);
    }

    @Override
    public <S extends State, N> S getPartitionedState(
            N namespace, TypeSerializer<N> namespaces, StateDescriptor<S, ?> descriptor) throws Exception {
        return state.getPartitionedState(namespace, namespaces, descriptor);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <K, N> InternalTimerService<N> getInternalTimerService(
            String name, TypeSerializer<N> namespaces, Triggerable<K, N> target) {
        return ((InternalTimeServiceManagerImpl<K>) timeServiceManager)
                .getInternalTimerService(name, (TypeSerializer<K>) keySerializer, namespaces, target);
    }

    /** Nothing lies downstream: the traced function has already reported each row. */
    private static final class NoOutput<R> implements Output<StreamRecord<R>> {
        @Override
        public void collect(StreamRecord<R> result) {}

        @Override
        public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {}

        @Override
        public void emitWatermark(Watermark mark) {}

        @Override
        public void emitWatermark(WatermarkEvent mark) {}

        @Override
        public void emitWatermarkStatus(WatermarkStatus status) {}

        @Override
        public void emitLatencyMarker(LatencyMarker marker) {}

        @Override
        public void emitRecordAttributes(RecordAttributes attributes) {}

        @Override
        public void close() {}
    }
}
