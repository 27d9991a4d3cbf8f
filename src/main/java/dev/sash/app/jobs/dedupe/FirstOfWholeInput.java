package dev.sash.app.jobs.dedupe;

import dev.sash.app.column.Selection;
import dev.sash.app.model.Batch;
import dev.sash.internal.Chaining;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;

/**
 * For BATCH mode: passes on the earliest event of each id. Only the ids are shuffled apart. The events stay in their
 * batches, and so still combine well.
 *
 * <ol>
 *   <li>{@link IdSender} gives each event a number. It sends the id to its shard, and the batch to its <em>block</em>.
 *   <li>{@link DuplicateFinder} sends the numbers of each shard's duplicates to their blocks.
 *   <li>{@link DuplicateRemover} takes them out of each block's batches.
 * </ol>
 *
 * <p>Flink's sort keeps all that waits, on disk if need be.
 */
final class FirstOfWholeInput {
    /** Bytes for a shard or a block. */
    static final TypeInformation<Tuple2<Long, byte[]>> PARCEL =
            Types.TUPLE(Types.LONG, Types.PRIMITIVE_ARRAY(Types.BYTE));

    static final OutputTag<Tuple2<Long, byte[]>> BATCHES = new OutputTag<>("batches", PARCEL);

    /** An event's number divided by this is its block. */
    static final int NUMBERS_PER_BLOCK = 64 * Selection.MOST_ROWS;

    /** A batch has the number of its first row as its timestamp, so a block's duplicates come before them. */
    static final long TIMESTAMP_OF_DUPLICATES = -1;

    private FirstOfWholeInput() {}

    static SingleOutputStreamOperator<Batch> applyTo(DataStream<Batch> input, IdFields fields) {
        SingleOutputStreamOperator<Tuple2<Long, byte[]>> ids =
                Chaining.chain(input, "Ids", PARCEL, new IdSender(fields));
        return ids.keyBy(parcel -> parcel.f0, Types.LONG)
                .transform("Find duplicates", PARCEL, new DuplicateFinder())
                .union(ids.getSideOutput(BATCHES))
                .keyBy(parcel -> parcel.f0, Types.LONG)
                .transform("Dedupe", Batch.BATCH_TYPE, new DuplicateRemover());
    }
}
