package dev.sash.app.jobs;

import dev.sash.app.jobs.GroupRows.Cause;
import dev.sash.app.model.Event;
import dev.sash.app.model.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.TimerService;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/**
 * Groups a key's events in the order of their times, so that the groups do not depend on the order of arrival.
 *
 * <p>A trigger cannot do this: it sees an event only once that has joined the group, too late to end the group first.
 */
final class GroupsInTimeOrder extends KeyedProcessFunction<String, Event, Row> {
    private static final long serialVersionUID = 1L;
    private static final long END_OF_INPUT = Long.MAX_VALUE;

    private final long count;
    private final long timeoutMillis;
    private final GroupRows rows;
    private transient MapState<Long, List<Event>> waiting;
    private transient ListState<Event> group;
    private transient ValueState<Long> size;
    private transient ValueState<Long> lastChance;

    /** @param timeoutMillis zero for none */
    GroupsInTimeOrder(long count, long timeoutMillis, GroupRows rows) {
        this.count = count;
        this.timeoutMillis = timeoutMillis;
        this.rows = rows;
    }

    @Override
    public void open(OpenContext context) {
        waiting = getRuntimeContext()
                .getMapState(new MapStateDescriptor<>("waiting", Types.LONG, Types.LIST(Event.TYPE)));
        group = getRuntimeContext().getListState(new ListStateDescriptor<>("group", Event.TYPE));
        size = getRuntimeContext().getState(new ValueStateDescriptor<>("size", Types.LONG));
        lastChance = getRuntimeContext().getState(new ValueStateDescriptor<>("last-chance", Types.LONG));
    }

    @Override
    public void processElement(Event event, Context context, Collector<Row> out) throws Exception {
        List<Event> ties = waiting.get(event.time());
        if (ties == null) {
            ties = new ArrayList<>();
            context.timerService().registerEventTimeTimer(event.time());
            context.timerService().registerEventTimeTimer(END_OF_INPUT);
        }
        ties.add(event.withoutOriginal());
        waiting.put(event.time(), ties);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Row> out) throws Exception {
        release(time, context, out);
        Long due = lastChance.value();
        if (due != null && due <= time) {
            boolean ended = context.timerService().currentWatermark() == END_OF_INPUT && waiting.isEmpty();
            close(ended ? Cause.END : Cause.TIMEOUT, context, out);
        }
        if (lastChance.value() == null && waiting.isEmpty()) {
            context.timerService().deleteEventTimeTimer(END_OF_INPUT);
        }
    }

    private void release(long time, Context context, Collector<Row> out) throws Exception {
        List<Event> ties = waiting.get(time);
        if (ties == null) {
            return;
        }
        waiting.remove(time);
        ties.sort(GroupRows::breakTie);
        Long due = lastChance.value();
        if (due != null && due < time) {
            close(Cause.TIMEOUT, context, out);
        }
        for (Event event : ties) {
            long held = Objects.requireNonNullElse(size.value(), 0L) + 1;
            group.add(event);
            size.update(held);
            if (held == count) {
                close(Cause.COUNT, context, out);
            } else if (held == 1) {
                startTimeout(time, context.timerService());
            }
        }
    }

    private void startTimeout(long firstTime, TimerService timers) throws IOException {
        long due = timeoutMillis == 0 ? END_OF_INPUT : firstTime + timeoutMillis - 1;
        lastChance.update(due);
        // Once the input has ended, the next event or the last timer closes the group.
        if (timers.currentWatermark() != END_OF_INPUT) {
            timers.registerEventTimeTimer(due);
        }
    }

    private void close(Cause cause, Context context, Collector<Row> out) throws Exception {
        out.collect(rows.of(context.getCurrentKey(), group.get(), cause));
        Long due = lastChance.value();
        // One timer can stand both for this timeout and for waiting events.
        if (due != null && due != END_OF_INPUT && !waiting.contains(due)) {
            context.timerService().deleteEventTimeTimer(due);
        }
        group.clear();
        size.clear();
        lastChance.clear();
    }
}
