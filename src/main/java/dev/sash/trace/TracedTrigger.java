package dev.sash.trace;

import dev.sash.trace.Step.Call;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.Window;

final class TracedTrigger<T, W extends Window> extends Trigger<T, W> {
    private static final long serialVersionUID = 1L;

    private final Trigger<T, W> trigger;
    private final StepListener listener;

    TracedTrigger(Trigger<T, W> trigger, StepListener listener) {
        this.trigger = trigger;
        this.listener = listener;
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext context) throws Exception {
        TriggerResult result = trigger.onElement(element, timestamp, window, traced(window, context));
        return reported(result, Call.ON_ELEMENT, timestamp, window, context);
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception {
        TriggerResult result = trigger.onEventTime(time, window, traced(window, context));
        return reported(result, Call.ON_EVENT_TIME, time, window, context);
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception {
        TriggerResult result = trigger.onProcessingTime(time, window, traced(window, context));
        return reported(result, Call.ON_PROCESSING_TIME, time, window, context);
    }

    @Override
    public boolean canMerge() {
        return trigger.canMerge();
    }

    @Override
    public void onMerge(W window, OnMergeContext context) throws Exception {
        trigger.onMerge(window, traced(window, context));
    }

    @Override
    public void clear(W window, TriggerContext context) throws Exception {
        trigger.clear(window, traced(window, context));
        listener.on(new Step.Cleared(window));
    }

    private TracedContext traced(W window, TriggerContext context) {
        return new TracedContext(context, window, listener);
    }

    private TriggerResult reported(TriggerResult result, Call call, long time, W window, TriggerContext context) {
        listener.on(new Step.Answered(window, call, time, context.getCurrentWatermark(), result));
        return result;
    }

    @Override
    public String toString() {
        return "traced " + trigger;
    }
}
