package dev.sash.function;

import dev.sash.internal.Chaining;
import dev.sash.internal.ExecutionMode;
import dev.sash.time.Bounds;
import dev.sash.time.Layout;
import dev.sash.window.GridWindows;
import dev.sash.window.Grids;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each result with its key's result in the window just before, with no shuffle and no state. It is for the fast
 * path in BATCH mode, which gives one shard's results after another, window by window, and each only once.
 */
abstract class WindowByWindow<K, V, OUT> extends AbstractStreamOperator<OUT>
        implements OneInputStreamOperator<WindowResult<K, V>, OUT> {
    private static final long serialVersionUID = 1L;

    private final GridWindows windows;

    private transient @Nullable Bounds window;
    private transient Map<K, V> values;

    /** The window before the current one, and the values of those of its keys that have not come again since. */
    private transient @Nullable Bounds previous;

    private transient Map<K, V> previousValues;
    private transient boolean followsPrevious;

    WindowByWindow(GridWindows windows) {
        this.windows = windows;
    }

    /** The grid, if the fast path gives these results in that order. */
    static Optional<GridWindows> gridOf(DataStream<?> results, Grids windows) {
        return ExecutionMode.isBatch(results)
                        && windows instanceof GridWindows grid
                        && grid.layout().endsInOrder()
                ? Optional.of(grid)
                : Optional.empty();
    }

    /** Forward, since Flink may else spread the results over other subtasks if chaining is turned off. */
    final SingleOutputStreamOperator<OUT> chainTo(
            DataStream<WindowResult<K, V>> results, TypeInformation<OUT> type, String name) {
        return Chaining.chain(results.forward(), name, type, this);
    }

    /** @param before null if the key had no result in the window just before */
    abstract void accept(StreamRecord<WindowResult<K, V>> result, @Nullable V before) throws Exception;

    /** Is told of the keys that had a result in one window, and none in the next. */
    void absentFrom(Bounds next, Set<K> keys) {}

    @Override
    public final void open() {
        values = new HashMap<>();
        previousValues = new HashMap<>();
    }

    @Override
    public final void processElement(StreamRecord<WindowResult<K, V>> element) throws Exception {
        WindowResult<K, V> result = element.getValue();
        if (window == null || window.start() != result.start() || window.end() != result.end()) {
            turnTo(result.bounds());
        }
        values.put(result.key(), result.requireValue());
        accept(element, followsPrevious ? previousValues.remove(result.key()) : null);
    }

    private void turnTo(@Nullable Bounds next) {
        Layout layout = windows.layout();
        if (previous != null) {
            absentFrom(layout.after(previous), previousValues.keySet());
        }
        followsPrevious = window != null && layout.after(window).equals(next);
        previous = window;
        previousValues = values;
        values = new HashMap<>(2 * previousValues.size());
        window = next;
    }

    @Override
    public final void finish() {
        // Once for the keys of the last window but one, and once for those of the last.
        turnTo(null);
        turnTo(null);
    }
}
