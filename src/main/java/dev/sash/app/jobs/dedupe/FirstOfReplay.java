package dev.sash.app.jobs.dedupe;

import dev.sash.app.model.Event;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * For a finite input with watermarks: passes on the earliest event of each id. That event waits until the watermark
 * reaches it, since an earlier one may still come. An id is kept to the end of the input.
 *
 * <p>A finite run takes no checkpoints, so the few events that wait need neither state nor timers.
 */
final class FirstOfReplay extends AbstractStreamOperator<Event>
        implements OneInputStreamOperator<Tuple2<String, Event>, Event> {
    private record Waiting(String id, Event event) {}

    /** In state, so that RocksDB can hold more ids than the heap. */
    private transient ValueState<Boolean> seen;

    private transient Map<String, Waiting> waiting;

    /** Also has the events that an earlier one has replaced. */
    private transient Queue<Waiting> byTime;

    private transient long watermark;

    @Override
    public void open() {
        seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        waiting = new HashMap<>();
        byTime = new PriorityQueue<>(Comparator.comparingLong(first -> first.event.time()));
        watermark = Long.MIN_VALUE;
    }

    @Override
    public void processElement(StreamRecord<Tuple2<String, Event>> element) throws IOException {
        String id = element.getValue().f0;
        Event event = element.getValue().f1;
        boolean due = event.time() <= watermark;
        if (id.equals(Deduplicated.NO_ID)) {
            give(event);
        } else if (seen.value() == null) {
            seen.update(true);
            if (due) {
                give(event);
            } else {
                hold(id, event);
            }
        } else {
            output.collect(Deduplicated.DUPLICATES, new StreamRecord<>(1L));
            Waiting rival = waiting.get(id);
            // One that is behind the watermark may be late, and the id would then not count at all.
            if (rival != null && !due && !Deduplicated.isBefore(rival.event, event)) {
                hold(id, event);
            }
        }
    }

    private void hold(String id, Event event) {
        Waiting first = new Waiting(id, event);
        waiting.put(id, first);
        byTime.add(first);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        watermark = mark.getTimestamp();
        while (!byTime.isEmpty() && byTime.element().event.time() <= watermark) {
            // An event that was replaced comes later than the one in its place, and finds nothing.
            Waiting first = waiting.remove(byTime.remove().id);
            if (first != null) {
                give(first.event);
            }
        }
        super.processWatermark(mark);
    }

    private void give(Event event) {
        output.collect(new StreamRecord<>(event, event.time()));
    }
}
