package dev.sash.function;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;

/**
 * An operator between a window operator and a second shuffle. What it holds back is sent before each watermark and
 * checkpoint, so it needs neither state nor timers.
 *
 * <p>It also hides idleness. All subtasks of a window operator get every watermark, so none is ever worth skipping.
 * But they wake from idleness one by one, and the first awake would close windows downstream before the others had
 * sent their results.
 */
abstract class BeforeShuffle<IN, OUT> extends AbstractStreamOperator<OUT>
        implements OneInputStreamOperator<IN, OUT>, BoundedOneInput {
    static final int MOST_HELD = 100_000;

    private static final long serialVersionUID = 1L;

    /** Sends all that is held back. */
    abstract void flush();

    final DataStream<OUT> chainTo(DataStream<IN> results, TypeInformation<OUT> type, String uid) {
        SingleOutputStreamOperator<OUT> chained = results.transform(uid, type, this);
        chained.getTransformation().setParallelism(results.getParallelism(), false);
        return chained.uid(uid);
    }

    @Override
    public final void processWatermark(Watermark watermark) throws Exception {
        flush();
        super.processWatermark(watermark);
    }

    @Override
    public final void prepareSnapshotPreBarrier(long checkpoint) {
        flush();
    }

    @Override
    public final void endInput() {
        flush();
    }

    @Override
    public final void processWatermarkStatus(WatermarkStatus status) {}

    /** Holds nothing back. */
    static final class Unchanged<T> extends BeforeShuffle<T, T> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(StreamRecord<T> element) {
            output.collect(element);
        }

        @Override
        void flush() {}
    }
}
