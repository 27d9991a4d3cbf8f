package dev.sash.app.sink;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The parallel half of sorting: renders values and gives them on in sorted <em>runs</em>, which {@link SortedText}
 * merges. A run is a row of entries: the key's length, the line's length, the key, the line.
 */
final class RunWriter<T> extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<T, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    static final int ENTRY_HEAD = 2 * Integer.BYTES;
    private static final int RUN_BYTES = 4 << 20;

    private record Entry(byte[] key, byte[] line) {}

    private final Lines<T> lines;
    private final Order<T> order;
    private transient SortKey key;
    private transient List<Entry> entries;
    private transient int bytes;

    RunWriter(Lines<T> lines, Order<T> order) {
        this.lines = lines;
        this.order = order;
    }

    static <T> DataStream<byte[]> runsOf(DataStream<T> values, String name, Lines<T> lines, Order<T> order) {
        return values.transform(
                        "Render " + name,
                        PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                        new RunWriter<>(lines, order))
                .uid("render-" + name)
                .setParallelism(values.getParallelism());
    }

    @Override
    public void initializeState(StateInitializationContext context) {
        if (context.isRestored()) {
            throw new IllegalStateException("Sorted output is in no checkpoint, so this run cannot go on from one");
        }
        key = new SortKey();
        entries = new ArrayList<>();
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        key.clear();
        order.describe(record.getValue(), key);
        Entry entry = new Entry(
                Arrays.copyOf(key.array(), key.length()),
                lines.line(record.getValue()).getBytes(StandardCharsets.UTF_8));
        entries.add(entry);
        bytes += ENTRY_HEAD + entry.key.length + entry.line.length;
        if (bytes >= RUN_BYTES) {
            emitRun();
        }
    }

    @Override
    public void endInput() {
        if (!entries.isEmpty()) {
            emitRun();
        }
    }

    private void emitRun() {
        entries.sort((a, b) -> SortKey.compare(a.key, 0, a.key.length, b.key, 0, b.key.length));
        ByteBuffer run = ByteBuffer.allocate(bytes);
        for (Entry entry : entries) {
            run.putInt(entry.key.length)
                    .putInt(entry.line.length)
                    .put(entry.key)
                    .put(entry.line);
        }
        entries.clear();
        bytes = 0;
        output.collect(new StreamRecord<>(run.array()));
    }
}
