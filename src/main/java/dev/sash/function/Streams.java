package dev.sash.function;

import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;

/** What a stream's environment means for the steps that follow it. For Sash's own use. */
public final class Streams {
    private Streams() {}

    /** In BATCH mode nothing is late, and a keyed step gets one key after another, each sorted by timestamp. */
    public static boolean isBatchMode(DataStream<?> stream) {
        return stream.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
                == RuntimeExecutionMode.BATCH;
    }
}
