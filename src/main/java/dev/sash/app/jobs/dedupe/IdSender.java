package dev.sash.app.jobs.dedupe;

import dev.sash.app.column.Selection;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.model.Batch;
import dev.sash.app.model.BatchCodec;
import dev.sash.runtime.Sharding;
import dev.sash.runtime.combine.Pieces;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The first step of {@link FirstOfWholeInput}. An id is sent as its length, its bytes, and its event's {@link #RANK}. */
final class IdSender extends AbstractStreamOperator<Tuple2<Long, byte[]>>
        implements OneInputStreamOperator<Batch, Tuple2<Long, byte[]>> {
    /** So many longs, compared in turn, say which of two events is the earlier. The last is the event's number. */
    static final int RANK = 5;

    private static final long serialVersionUID = 1L;
    private static final BatchCodec CODEC = new BatchCodec();

    /** The finder holds one shard's ids at a time, so more shards take less memory. */
    private static final Sharding SHARDING = new Sharding(Sharding.MOST, false);

    private static final int FULL_BYTES = 4 << 10;

    /** Leaves room for the 32,768 subtasks that Flink allows. */
    private static final long NUMBERS_PER_SUBTASK = 1L << 48;

    private final IdFields fields;
    private transient DataOutputSerializer[] byShard;
    private transient long firstNumber;

    IdSender(IdFields fields) {
        this.fields = fields;
    }

    @Override
    public void open() {
        byShard = new DataOutputSerializer[SHARDING.count()];
        Arrays.setAll(byShard, shard -> new DataOutputSerializer(64));
        firstNumber = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() * NUMBERS_PER_SUBTASK;
    }

    @Override
    public void processElement(StreamRecord<Batch> element) throws IOException {
        Batch batch = element.getValue();
        TextBuffer id = new TextBuffer(0);
        for (int i = 0; i < batch.events().size(); i++) {
            int row = batch.events().rows()[i];
            int shard = SHARDING.shardOfHash(fields.write(batch, row, id));
            if (id.length() > 0) {
                add(id, batch, row, byShard[shard]);
                sendIfLonger(shard, FULL_BYTES);
            }
        }
        DataOutputSerializer bytes = new DataOutputSerializer(FULL_BYTES);
        CODEC.write(fields.removeFrom(batch).only(batch.events()), bytes);
        for (byte[] piece : Pieces.cut(bytes)) {
            output.collect(
                    FirstOfWholeInput.BATCHES,
                    new StreamRecord<>(
                            Tuple2.of(firstNumber / FirstOfWholeInput.NUMBERS_PER_BLOCK, piece), firstNumber));
        }
        firstNumber += Selection.MOST_ROWS;
    }

    private void add(TextBuffer id, Batch batch, int row, DataOutputSerializer out) throws IOException {
        out.writeInt(id.length());
        out.write(id.array(), 0, id.length());
        out.writeLong(batch.times().millis()[row]);
        out.writeLong(batch.times().nanos(row));
        out.writeLong(batch.origins().split(row));
        out.writeLong(batch.origins().position(row));
        out.writeLong(firstNumber + row);
    }

    private void sendIfLonger(int shard, int length) {
        DataOutputSerializer ids = byShard[shard];
        if (ids.length() > length) {
            for (byte[] piece : Pieces.cut(ids)) {
                output.collect(new StreamRecord<>(Tuple2.of((long) shard, piece)));
            }
            // One huge id must not leave its buffer behind.
            byShard[shard] = ids.length() > 2 * FULL_BYTES ? new DataOutputSerializer(FULL_BYTES) : ids;
            ids.clear();
        }
    }

    @Override
    public void finish() {
        for (int shard = 0; shard < byShard.length; shard++) {
            sendIfLonger(shard, 0);
        }
    }
}
