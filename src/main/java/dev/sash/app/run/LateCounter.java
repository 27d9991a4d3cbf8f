package dev.sash.app.run;

import dev.sash.app.model.Reject;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.util.Collector;

/** Counts the events that missed all their windows, and passes their rejects on. */
final class LateCounter extends Counting<Reject, Reject> {
    private static final long serialVersionUID = 1L;

    LateCounter(Link.Address client) {
        super("late", client);
    }

    @Override
    public void open(OpenContext context) {
        metric("late", () -> counts.late);
    }

    @Override
    public void processElement(Reject reject, Context context, Collector<Reject> out) {
        counts.late += reject.count();
        counts.mostBehindMillis = Math.max(counts.mostBehindMillis, reject.behindMillis());
        out.collect(reject);
    }
}
