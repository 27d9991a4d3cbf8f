package dev.sash.app.jobs.dedupe;

import dev.sash.app.model.Event;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** For endless input: passes on the first event of each id, and forgets the id a fixed event time later. */
final class FirstToArrive extends KeyedProcessFunction<String, Tuple2<String, Event>, Event> {
    private static final long serialVersionUID = 1L;

    private final long keptMillis;

    /** The latest time at which an event still repeats the id. */
    private transient ValueState<Long> keptUntil;

    FirstToArrive(long keptMillis) {
        this.keptMillis = keptMillis;
    }

    @Override
    public void open(OpenContext context) {
        keptUntil = getRuntimeContext().getState(new ValueStateDescriptor<>("kept-until", Types.LONG));
    }

    @Override
    public void processElement(Tuple2<String, Event> record, Context context, Collector<Event> out) throws IOException {
        Event event = record.f1;
        if (!record.f0.equals(IdFields.NO_ID)) {
            Long until = keptUntil.value();
            // By the event's time, not by the timer: how far the watermark lags must not change a result.
            if (until != null && event.time() <= until) {
                context.output(Deduplicated.DUPLICATES, 1L);
                return;
            }
            if (until != null) {
                context.timerService().deleteEventTimeTimer(until);
            }
            long expiry = event.time() + keptMillis - 1;
            keptUntil.update(expiry);
            context.timerService().registerEventTimeTimer(expiry);
        }
        out.collect(event);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Event> out) {
        keptUntil.clear();
    }
}
