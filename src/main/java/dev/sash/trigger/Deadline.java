package dev.sash.trigger;

import java.io.Serializable;
import org.apache.flink.api.common.state.ReducingState;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.windowing.triggers.Trigger.OnMergeContext;
import org.apache.flink.streaming.api.windowing.triggers.Trigger.TriggerContext;

/**
 * A trigger's one pending timer per window, which survives merges and leaves nothing behind.
 *
 * <p>The time is kept twice. Flink moves mergeable state to the new window before it clears the old ones, so the old
 * timers can only be found, and deleted, through state that does not merge.
 */
final class Deadline implements Serializable {
    private static final long serialVersionUID = 1L;

    private final boolean inEventTime;
    private final ReducingStateDescriptor<Long> earliest;
    private final ValueStateDescriptor<Long> registered;

    Deadline(String name, boolean inEventTime) {
        this.inEventTime = inEventTime;
        this.earliest = new ReducingStateDescriptor<>(name + "-earliest", Math::min, LongSerializer.INSTANCE);
        this.registered = new ValueStateDescriptor<>(name + "-registered", LongSerializer.INSTANCE);
    }

    /** Sets the timer to {@code time}, unless the window, or one that merged into it, has an earlier one. */
    void setNoLaterThan(long time, TriggerContext context) throws Exception {
        setNoLaterThan(time, Long.MAX_VALUE, context);
    }

    /** The same, but a time at or past {@code limit} gets no timer until a merge has moved the limit beyond it. */
    void setNoLaterThan(long time, long limit, TriggerContext context) throws Exception {
        ValueState<Long> timer = context.getPartitionedState(registered);
        Long pending = timer.value();
        if (pending != null) {
            if (pending <= time) {
                return;
            }
            deleteTimer(pending, context);
        }
        ReducingState<Long> due = context.getPartitionedState(earliest);
        due.add(time);
        long soonest = due.get();
        if (soonest >= limit) {
            return;
        }
        timer.update(soonest);
        if (inEventTime) {
            context.registerEventTimeTimer(soonest);
        } else {
            context.registerProcessingTimeTimer(soonest);
        }
    }

    boolean isAt(long time, boolean eventTimeTimer, TriggerContext context) throws Exception {
        return eventTimeTimer == inEventTime
                && Long.valueOf(time)
                        .equals(context.getPartitionedState(registered).value());
    }

    /** The event that caused the merge comes next, and its {@link #setNoLaterThan} sets the new window's timer. */
    void merge(OnMergeContext context) {
        context.mergePartitionedState(earliest);
    }

    void clear(TriggerContext context) throws Exception {
        ValueState<Long> timer = context.getPartitionedState(registered);
        Long pending = timer.value();
        if (pending != null) {
            deleteTimer(pending, context);
            timer.clear();
        }
        context.getPartitionedState(earliest).clear();
    }

    private void deleteTimer(long time, TriggerContext context) {
        if (inEventTime) {
            context.deleteEventTimeTimer(time);
        } else {
            context.deleteProcessingTimeTimer(time);
        }
    }
}
