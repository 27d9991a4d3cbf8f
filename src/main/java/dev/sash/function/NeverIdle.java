package dev.sash.function;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * Hides idleness between a window operator and a second shuffle.
 *
 * <p>All subtasks of a window operator get every watermark, so none is ever worth skipping. But they wake from
 * idleness one by one, and the first awake would close windows downstream before the others had sent their results.
 */
class NeverIdle<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private static final long serialVersionUID = 1L;

    static <T> DataStream<T> after(DataStream<T> results, String uid) {
        return new NeverIdle<T>().chainTo(results, uid + "-never-idle");
    }

    final DataStream<T> chainTo(DataStream<T> results, String uid) {
        SingleOutputStreamOperator<T> chained = results.transform(uid, results.getType(), this);
        chained.getTransformation().setParallelism(results.getParallelism(), false);
        return chained.uid(uid);
    }

    @Override
    public void processElement(StreamRecord<T> element) throws Exception {
        output.collect(element);
    }

    @Override
    public final void processWatermarkStatus(WatermarkStatus status) {}
}
