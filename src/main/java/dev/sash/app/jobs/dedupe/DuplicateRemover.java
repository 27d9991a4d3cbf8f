package dev.sash.app.jobs.dedupe;

import dev.sash.app.column.TextPool;
import dev.sash.app.model.Batch;
import dev.sash.app.model.BatchCodec;
import dev.sash.runtime.combine.Pieces;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The last step of {@link FirstOfWholeInput}. Blocks come one after another: first their duplicates, then their batches. */
final class DuplicateRemover extends AbstractStreamOperator<Batch>
        implements OneInputStreamOperator<Tuple2<Long, byte[]>, Batch> {
    private static final long serialVersionUID = 1L;
    private static final BatchCodec CODEC = new BatchCodec();

    private transient Pieces pieces;
    private transient long block;
    private transient BitSet duplicates;

    /** The combiner knows a key again from batch to batch only within one dictionary. */
    private transient TextPool keys;

    @Override
    public void open() {
        pieces = new Pieces();
        duplicates = new BitSet();
        keys = new TextPool();
    }

    @Override
    public void processElement(StreamRecord<Tuple2<Long, byte[]>> element) throws IOException {
        if (element.getValue().f0 != block) {
            block = element.getValue().f0;
            duplicates.clear();
        }
        byte[] bytes = element.getValue().f1;
        if (element.getTimestamp() == FirstOfWholeInput.TIMESTAMP_OF_DUPLICATES) {
            for (ByteBuffer places = ByteBuffer.wrap(bytes); places.hasRemaining(); ) {
                duplicates.set(places.getInt());
            }
            output.collect(Deduplicated.DUPLICATES, new StreamRecord<>((long) bytes.length / Integer.BYTES));
            return;
        }
        byte[] whole = pieces.join(bytes);
        if (whole != null) {
            Batch batch = CODEC.read(new DataInputDeserializer(whole), CODEC.version());
            int first = (int) (element.getTimestamp() % FirstOfWholeInput.NUMBERS_PER_BLOCK);
            keys.renewIfLarge();
            output.collect(new StreamRecord<>(batch.withKeys(keys.adopt(batch.keys()))
                    .only(batch.events().where(row -> !duplicates.get(first + row)))));
        }
    }
}
