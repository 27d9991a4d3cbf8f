package dev.sash.trace;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.Window;

/** Flink tells merging assigners by their class, so they need a wrapper of their own. */
final class TracedMergingAssigner<T, W extends Window> extends MergingWindowAssigner<T, W> {
    private static final long serialVersionUID = 1L;

    private final MergingWindowAssigner<T, W> merging;
    private final TracedAssigner<T, W> traced;
    private final StepListener listener;

    TracedMergingAssigner(MergingWindowAssigner<T, W> merging, StepListener listener) {
        this.merging = merging;
        this.traced = new TracedAssigner<>(merging, listener);
        this.listener = listener;
    }

    @Override
    public void mergeWindows(Collection<W> windows, MergeCallback<W> callback) {
        merging.mergeWindows(windows, (parts, result) -> {
            if (!parts.stream().allMatch(result::equals)) {
                listener.on(new Step.Merged(List.copyOf(parts), result));
            }
            callback.merge(parts, result);
        });
    }

    @Override
    public Collection<W> assignWindows(T element, long timestamp, WindowAssignerContext context) {
        return traced.assignWindows(element, timestamp, context);
    }

    @Override
    public Trigger<T, W> getDefaultTrigger() {
        return traced.getDefaultTrigger();
    }

    @Override
    public TypeSerializer<W> getWindowSerializer(ExecutionConfig config) {
        return traced.getWindowSerializer(config);
    }

    @Override
    public boolean isEventTime() {
        return traced.isEventTime();
    }

    @Override
    public String toString() {
        return traced.toString();
    }
}
