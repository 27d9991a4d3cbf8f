package dev.sash.function;

import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;

/** What a stream's environment means for the steps that follow it. For Sash's own use. */
public final class Streams {
    private Streams() {}

    /** In BATCH mode nothing is late, and a keyed step gets one key after another, each sorted by timestamp. */
    public static boolean isBatchMode(DataStream<?> stream) {
        return stream.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
                == RuntimeExecutionMode.BATCH;
    }

    /** Gives the operator its input's parallelism, so that Flink chains the two and serializes nothing between them. */
    public static <T, R> SingleOutputStreamOperator<R> chain(
            DataStream<T> input, String name, TypeInformation<R> type, OneInputStreamOperator<T, R> operator) {
        SingleOutputStreamOperator<R> chained = input.transform(name, type, operator);
        chained.getTransformation()
                .setParallelism(
                        input.getParallelism(), input.getTransformation().isParallelismConfigured());
        return chained;
    }
}
