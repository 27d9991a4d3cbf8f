package dev.sash.function;

import dev.sash.trigger.Pane.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * The first stage of a {@link FinalRanking}: each subtask passes on only its own best. A window's results all come
 * just before the watermark that closes it, so this needs neither state nor timers.
 */
final class Shortlist<K, V> extends NeverIdle<WindowResult<K, V>> implements BoundedOneInput {
    private static final long serialVersionUID = 1L;
    private static final int MOST_HELD = 100_000;

    private final Ranking<K, V> ranking;
    private transient Map<Tuple3<String, Long, Long>, List<WindowResult<K, V>>> best;
    private transient int held;

    Shortlist(Ranking<K, V> ranking) {
        this.ranking = ranking;
    }

    @Override
    public void open() throws Exception {
        super.open();
        best = new HashMap<>();
    }

    @Override
    public void processElement(StreamRecord<WindowResult<K, V>> element) throws Exception {
        WindowResult<K, V> result = element.getValue();
        if (result.timing() != Timing.ON_TIME) {
            throw new IllegalStateException("A result is " + result.timing().label()
                    + ". Give the Ranking the windows' earlyByClock or allowedLateness.");
        }
        List<WindowResult<K, V>> list = best.computeIfAbsent(ranking.contestOf(result), contest -> new ArrayList<>());
        held -= list.size();
        held += ranking.best.add(result, list).size();
        if (held >= MOST_HELD) {
            flush();
        }
    }

    @Override
    public void processWatermark(Watermark watermark) throws Exception {
        flush();
        super.processWatermark(watermark);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        flush();
    }

    @Override
    public void endInput() {
        flush();
    }

    private void flush() {
        if (held > 0) {
            best.values().forEach(list -> list.forEach(one -> output.collect(new StreamRecord<>(one, one.end() - 1))));
            best = new HashMap<>();
            held = 0;
        }
    }
}
