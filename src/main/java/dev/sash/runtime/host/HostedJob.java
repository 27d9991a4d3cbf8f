package dev.sash.runtime.host;

import dev.sash.runtime.host.HostedOutput.Edge;
import dev.sash.trace.Tracing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.partitioner.ForwardPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * The operators between one input and some outputs, in STREAMING mode at parallelism 1, on the caller's thread.
 *
 * <p>Build on {@link #input}, name the outputs with {@link #collect}, and {@link #start}. Each later call returns when
 * all that follows from it has happened. Operators and records are serialized where a cluster would serialize them.
 */
@Internal
public final class HostedJob<T> implements AutoCloseable {
    /** Reports to the job's {@link HostListener}. */
    public static final Tracing TRACING = Tracing.to(StepRelay.INSTANCE);

    /** With no buffer timeout, no operator holds a watermark back. */
    private final StreamExecutionEnvironment environment =
            new StreamExecutionEnvironment(new Configuration()).setBufferTimeout(0);

    private final DataStream<T> input;
    private final HostListener listener;
    private final Map<Integer, Consumer<Object>> outputs = new HashMap<>();
    // Flink numbers a step after its inputs, so this order runs from upstream to downstream.
    private final NavigableMap<Integer, HostedOperator> operators = new TreeMap<>();
    private final NavigableMap<Integer, StreamNode> nodes = new TreeMap<>();
    private HostedOutput entry;
    private ManualClock clock = new ManualClock(0);

    public HostedJob(TypeInformation<T> type, HostListener listener) {
        environment.setParallelism(1);
        this.input = environment.fromSequence(0, 0).transform("Input", type, new Placeholder<>());
        this.listener = listener;
        this.entry = new HostedOutput(listener);
    }

    public DataStream<T> input() {
        return input;
    }

    @SuppressWarnings("unchecked")
    public <R> void collect(DataStream<R> output, Consumer<? super R> reader) {
        outputs.put(
                output.transform("Output", output.getType(), new Placeholder<>())
                        .getId(),
                (Consumer<Object>) reader);
    }

    /** Opens the operators that lead to an output, with the processing time at {@code now}. */
    public void start(long now) {
        StreamGraph graph = environment.getStreamGraph();
        outputs.keySet().forEach(id -> addWithInputs(graph, graph.getStreamNode(id)));
        run(() -> open(Map.of(), now));
    }

    private void addWithInputs(StreamGraph graph, StreamNode node) {
        if (nodes.put(node.getId(), node) != null || node.getId() == input.getId()) {
            return;
        }
        if (node.getInEdges().isEmpty() || node.getTypeSerializersIn().length != 1) {
            throw new IllegalArgumentException("'" + node.getOperatorName() + "' is a source or has two inputs."
                    + " Without a cluster, only steps with one input can run; test this one on a MiniCluster.");
        }
        node.getInEdges().forEach(edge -> addWithInputs(graph, graph.getStreamNode(edge.getSourceId())));
    }

    /** From the last operator to the first, as in Flink, since one may emit while it opens. */
    private void open(Map<Integer, OperatorSubtaskState> saved, long now) throws Exception {
        clock = new ManualClock(now);
        Map<Integer, HostedOutput> downstream = new HashMap<>();
        nodes.keySet().forEach(id -> downstream.put(id, new HostedOutput(listener)));
        for (StreamNode node :
                nodes.tailMap(input.getId(), false).descendingMap().values()) {
            Consumer<Object> reader = outputs.get(node.getId());
            if (reader != null) {
                connect(node, true, record -> reader.accept(record.getValue()), mark -> {}, downstream);
                continue;
            }
            HostedOperator operator = new HostedOperator(
                    node,
                    environment.getConfig(),
                    clock,
                    saved.get(node.getId()),
                    Objects.requireNonNull(downstream.get(node.getId())),
                    listener);
            operators.put(node.getId(), operator);
            connect(
                    node,
                    !environment.getConfig().isObjectReuseEnabled(),
                    operator::process,
                    operator::process,
                    downstream);
        }
        entry = Objects.requireNonNull(downstream.get(input.getId()));
    }

    /** A step after a union has several inputs, and its watermark is the lowest of theirs. */
    @SuppressWarnings("unchecked")
    private static void connect(
            StreamNode node,
            boolean copies,
            ThrowingConsumer<StreamRecord<Object>, Exception> records,
            ThrowingConsumer<Watermark, Exception> watermarks,
            Map<Integer, HostedOutput> downstream) {
        long[] marks = new long[node.getInEdges().size()];
        Arrays.fill(marks, Long.MIN_VALUE);
        for (int i = 0; i < marks.length; i++) {
            int index = i;
            StreamEdge edge = node.getInEdges().get(i);
            Objects.requireNonNull(downstream.get(edge.getSourceId()))
                    .add(new Edge(
                            edge.getOutputTag(),
                            (TypeSerializer<Object>) node.getTypeSerializersIn()[0].duplicate(),
                            !(edge.getPartitioner() instanceof ForwardPartitioner),
                            copies,
                            records,
                            mark -> {
                                long before = Arrays.stream(marks).min().orElseThrow();
                                marks[index] = Math.max(marks[index], mark.getTimestamp());
                                long lowest = Arrays.stream(marks).min().orElseThrow();
                                if (lowest > before) {
                                    watermarks.accept(new Watermark(lowest));
                                }
                            }));
        }
    }

    public void event(T event, long timestamp) {
        entry.collect(new StreamRecord<>(event, timestamp));
    }

    public void watermark(long time) {
        entry.emitWatermark(new Watermark(time));
    }

    public void advanceClockTo(long time) {
        run(() -> clock.advanceTo(time));
    }

    /** Ends the input as a bounded source does: the last watermark first, and then each operator finishes. */
    public void endInput() {
        watermark(Long.MAX_VALUE);
        operators.values().forEach(operator -> run(operator::finish));
    }

    /** Takes a checkpoint, closes the operators, and opens new copies of them from it. */
    public void restore() {
        run(() -> {
            Map<Integer, OperatorSubtaskState> saved = new HashMap<>();
            for (Map.Entry<Integer, HostedOperator> operator : operators.entrySet()) {
                saved.put(operator.getKey(), operator.getValue().snapshot());
            }
            close();
            open(saved, clock.getCurrentProcessingTime());
        });
    }

    /** The timers that are set, earliest first. */
    public List<HostedTimer> timers() {
        List<HostedTimer> timers = new ArrayList<>();
        operators.values().forEach(operator -> run(() -> timers.addAll(operator.timers())));
        timers.sort(Comparator.comparingLong(HostedTimer::time));
        return timers;
    }

    /** The number of values in keyed state: one per state, key and window. */
    public int stateEntries() {
        return operators.values().stream()
                .mapToInt(HostedOperator::stateEntries)
                .sum();
    }

    /** The sum of the operators' counters of this name, since the start or the last restore. */
    public long count(String counter) {
        return operators.values().stream()
                .mapToLong(operator -> operator.count(counter))
                .sum();
    }

    @Override
    public void close() {
        operators.values().forEach(operator -> run(operator::close));
        operators.clear();
    }

    private static void run(ThrowingRunnable<?> call) {
        ThrowingRunnable.unchecked(call).run();
    }

    /** Marks the input or an output in the job's graph. The host takes its place. */
    private static final class Placeholder<I, O> extends AbstractStreamOperator<O>
            implements OneInputStreamOperator<I, O> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(StreamRecord<I> record) {
            throw new IllegalStateException("A hosted job cannot be executed on a cluster");
        }
    }
}
