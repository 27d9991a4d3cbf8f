package dev.sash.function;

import dev.sash.time.Amount;
import dev.sash.time.InvalidWindowException;
import dev.sash.window.GridWindows;
import java.time.temporal.TemporalAmount;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Checks of what this package's builders are given. */
final class Settings {
    private Settings() {}

    static long millis(String name, TemporalAmount given) {
        Amount amount = Amount.of(given);
        if (amount.millis() < 0 || amount.months() != 0) {
            throw new InvalidWindowException("{" + name + "} must be neither negative nor in months, but is " + amount);
        }
        return amount.millis();
    }

    static boolean isBatchMode(DataStream<?> stream) {
        return stream.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
                == RuntimeExecutionMode.BATCH;
    }

    static GridWindows inEventTime(GridWindows windows) {
        if (!windows.isEventTime()) {
            throw new IllegalArgumentException("Neighbouring windows are found in event time, not for " + windows);
        }
        return windows;
    }
}
