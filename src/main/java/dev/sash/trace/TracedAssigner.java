package dev.sash.trace;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.Window;

final class TracedAssigner<T, W extends Window> extends WindowAssigner<T, W> {
    private static final long serialVersionUID = 1L;

    private final WindowAssigner<T, W> assigner;
    private final StepListener listener;

    TracedAssigner(WindowAssigner<T, W> assigner, StepListener listener) {
        this.assigner = assigner;
        this.listener = listener;
    }

    @Override
    public Collection<W> assignWindows(T element, long timestamp, WindowAssignerContext context) {
        Collection<W> windows = assigner.assignWindows(element, timestamp, context);
        listener.on(new Step.Assigned(element, timestamp, List.copyOf(windows)));
        return windows;
    }

    @Override
    public Trigger<T, W> getDefaultTrigger() {
        return new TracedTrigger<>(assigner.getDefaultTrigger(), listener);
    }

    @Override
    public TypeSerializer<W> getWindowSerializer(ExecutionConfig config) {
        return assigner.getWindowSerializer(config);
    }

    @Override
    public boolean isEventTime() {
        return assigner.isEventTime();
    }

    @Override
    public String toString() {
        return "traced " + assigner;
    }
}
