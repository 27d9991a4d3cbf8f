package dev.sash.runtime.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.event.WatermarkEvent;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.LatencyMarker;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.OutputTag;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** The output of one operator: it hands each record and watermark to the operators downstream, at once. */
final class HostedOutput implements Output<StreamRecord<Object>> {
    /**
     * @param tag null for the main output
     * @param shuffles whether records would cross the network here, and so are written and read back
     * @param copies whether records are copied if they stay, which Flink does unless objects are reused
     */
    record Edge(
            @Nullable OutputTag<?> tag,
            TypeSerializer<Object> serializer,
            boolean shuffles,
            boolean copies,
            ThrowingConsumer<StreamRecord<Object>, Exception> records,
            ThrowingConsumer<Watermark, Exception> watermarks) {

        private Object carry(Object value) throws IOException {
            if (shuffles) {
                return InstantiationUtil.deserializeFromByteArray(
                        serializer, InstantiationUtil.serializeToByteArray(serializer, value));
            }
            return copies ? serializer.copy(value) : value;
        }
    }

    private final List<Edge> edges = new ArrayList<>();
    private final HostListener listener;

    HostedOutput(HostListener listener) {
        this.listener = listener;
    }

    void add(Edge edge) {
        edges.add(edge);
    }

    @Override
    public void collect(StreamRecord<Object> record) {
        send(null, record);
    }

    @Override
    public <X> void collect(OutputTag<X> tag, StreamRecord<X> record) {
        listener.sideOutput(tag, record.getValue());
        send(tag, record);
    }

    private void send(@Nullable OutputTag<?> tag, StreamRecord<?> record) {
        for (Edge edge : edges) {
            if (Objects.equals(edge.tag, tag)) {
                ThrowingRunnable.unchecked(
                                () -> edge.records.accept(record.copy(null).replace(edge.carry(record.getValue()))))
                        .run();
            }
        }
    }

    @Override
    public void emitWatermark(Watermark mark) {
        for (Edge edge : edges) {
            ThrowingRunnable.unchecked(() -> edge.watermarks.accept(mark)).run();
        }
    }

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
