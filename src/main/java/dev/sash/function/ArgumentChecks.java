package dev.sash.function;

import dev.sash.time.Amount;
import dev.sash.window.Grids;
import java.time.temporal.TemporalAmount;

/** Checks of what this package's builders are given. */
final class ArgumentChecks {
    private ArgumentChecks() {}

    static long millis(String name, TemporalAmount given) {
        return Amount.of(given).requireElapsed(name).millis();
    }

    static Grids inEventTime(Grids windows) {
        if (!windows.isEventTime()) {
            throw new IllegalArgumentException("Neighbouring windows are found in event time, not for " + windows);
        }
        return windows;
    }
}
