package dev.sash.app.jobs.dedupe;

import static dev.sash.app.jobs.dedupe.FirstOfWholeInput.NUMBERS_PER_BLOCK;
import static dev.sash.app.jobs.dedupe.IdSender.RANK;

import dev.sash.app.display.TextBuffer;
import dev.sash.runtime.combine.Pieces;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The second step of {@link FirstOfWholeInput}. Shards come one after another, and it holds the ids of one. */
final class DuplicateFinder extends AbstractStreamOperator<Tuple2<Long, byte[]>>
        implements OneInputStreamOperator<Tuple2<Long, byte[]>, Tuple2<Long, byte[]>>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    /** Keeps a parcel well below the size of a sort buffer. */
    private static final int MOST_UNSENT = 1 << 16;

    private transient Pieces pieces;
    private transient long shard;

    /** For each id, where the rank of its earliest event so far starts among the {@link #ranks}. */
    private transient SeenIds seen;

    private transient long[] ranks;
    private transient int length;
    private transient long[] duplicates;
    private transient int unsent;

    @Override
    public void open() {
        pieces = new Pieces();
        seen = new SeenIds();
        ranks = new long[RANK];
        duplicates = new long[MOST_UNSENT];
    }

    @Override
    public void processElement(StreamRecord<Tuple2<Long, byte[]>> element) throws IOException {
        if (element.getValue().f0 != shard) {
            shard = element.getValue().f0;
            seen = new SeenIds();
            length = 0;
        }
        byte[] parcel = pieces.join(element.getValue().f1);
        if (parcel == null) {
            return;
        }
        TextBuffer id = new TextBuffer(0);
        for (DataInputDeserializer in = new DataInputDeserializer(parcel); in.available() > 0; ) {
            id.setLength(0);
            id.reserve(in.readInt());
            in.readFully(id.array(), 0, id.length());
            ranks = length < ranks.length ? ranks : Arrays.copyOf(ranks, 2 * length);
            for (int i = 0; i < RANK; i++) {
                ranks[length + i] = in.readLong();
            }
            long rival = seen.putIfAbsent(id, length);
            if (rival == SeenIds.ABSENT) {
                length += RANK;
            } else {
                keepEarlier((int) rival, length);
            }
        }
    }

    /** Leaves the earlier of two ranks in the place of the first. The other event is a duplicate. */
    private void keepEarlier(int first, int second) {
        boolean secondWins = Arrays.compare(ranks, second, second + RANK, ranks, first, first + RANK) < 0;
        duplicates[unsent++] = ranks[(secondWins ? first : second) + RANK - 1];
        if (secondWins) {
            System.arraycopy(ranks, second, ranks, first, RANK);
        }
        if (unsent == MOST_UNSENT) {
            sendDuplicates();
        }
    }

    /** A parcel for each block, with the places of its duplicates in it. */
    private void sendDuplicates() {
        Arrays.sort(duplicates, 0, unsent);
        for (int from = 0, to = 0; from < unsent; from = to) {
            long block = duplicates[from] / NUMBERS_PER_BLOCK;
            while (to < unsent && duplicates[to] / NUMBERS_PER_BLOCK == block) {
                to++;
            }
            ByteBuffer places = ByteBuffer.allocate(Integer.BYTES * (to - from));
            for (int i = from; i < to; i++) {
                places.putInt((int) (duplicates[i] % NUMBERS_PER_BLOCK));
            }
            output.collect(
                    new StreamRecord<>(Tuple2.of(block, places.array()), FirstOfWholeInput.TIMESTAMP_OF_DUPLICATES));
        }
        unsent = 0;
    }

    @Override
    public void endInput() {
        sendDuplicates();
    }
}
