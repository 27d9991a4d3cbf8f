package dev.sash.app.connector.sort;

import java.nio.ByteBuffer;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The parallel half of sorting: renders values and gives them on in sorted <em>runs</em>, which {@link SortedText}
 * merges. A run has the entries of a {@link SortBuffer}, in order.
 */
public final class RunWriter<T> extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<T, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private static final int RUN_BYTES = 4 << 20;

    private final SortedLines<T> lines;

    private transient SortBuffer unsorted;

    RunWriter(SortedLines<T> lines) {
        this.lines = lines;
    }

    public static <T> DataStream<byte[]> runsOf(DataStream<T> values, String name, SortedLines<T> lines) {
        return values.transform(
                        "Render " + name, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO, new RunWriter<>(lines))
                .uid("render-" + name)
                .setParallelism(values.getParallelism());
    }

    @Override
    public void initializeState(StateInitializationContext context) {
        if (context.isRestored()) {
            throw new IllegalStateException("Sorted output is in no checkpoint, so this run cannot go on from one");
        }

        unsorted = new SortBuffer(0);
    }

    @Override
    public void processElement(StreamRecord<T> record) {
        unsorted.add(record.getValue(), lines);
        if (unsorted.length() >= RUN_BYTES) {
            emitRun();
        }
    }

    @Override
    public void endInput() {
        emitRun();
    }

    private void emitRun() {
        if (unsorted.length() == 0) {
            return;
        }
        int[] sorted = unsorted.sorted();
        byte[] entries = unsorted.bytes();
        ByteBuffer run = ByteBuffer.allocate(unsorted.length());
        for (int entry : sorted) {
            run.put(entries, entry, SortBuffer.end(entries, entry) - entry);
        }
        unsorted.clear();
        output.collect(new StreamRecord<>(run.array()));
    }
}
