package dev.sash.slicing;

import dev.sash.time.Amount;
import dev.sash.trigger.FiringRule;
import dev.sash.window.GridWindows;
import java.io.Serializable;

/** What both halves of the fast path go by. */
record Plan<T, K, ACC, V>(
        GridWindows windows,
        FiringRule rule,
        LatePolicy<T> late,
        Aggregation<T, K, ACC, V> aggregation,
        Sharding sharding,
        boolean inBatchMode)
        implements Serializable {

    /** Saved state is checked against this text, so it must not change. */
    String settings() {
        return windows + "; lateness " + Amount.ofMillis(late.allowedMillis()) + "; "
                + (rule.hasEarlyRows() ? "early rows" : "no early rows") + "; " + sharding.count()
                + " shards (from pipeline.max-parallelism)";
    }
}
