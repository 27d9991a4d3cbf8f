package dev.sash.lessons;

import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** The trigger of {@link TimeAndDataLesson}. It owns time, and never reads a value. */
final class AtTheLastMillisecond extends Trigger<Reading, TimeWindow> {
    @Override
    public TriggerResult onElement(Reading reading, long time, TimeWindow window, TriggerContext context) {
        // The end itself belongs to the next window.
        if (context.getCurrentWatermark() >= window.getEnd() - 1) {
            return TriggerResult.FIRE;
        }
        context.registerEventTimeTimer(window.getEnd() - 1);
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
        // Flink's clean-up timer comes here too, a minute later.
        return time == window.getEnd() - 1 ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public void clear(TimeWindow window, TriggerContext context) {
        context.deleteEventTimeTimer(window.getEnd() - 1);
    }
}
