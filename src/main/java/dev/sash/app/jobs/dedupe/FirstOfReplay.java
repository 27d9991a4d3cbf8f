package dev.sash.app.jobs.dedupe;

import dev.sash.app.column.Selection;
import dev.sash.app.display.TextBuffer;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Event;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * For a finite input with watermarks: passes on the earliest event of each id. That event waits until the watermark
 * reaches it, since an earlier one may still come. An id is kept to the end of the input.
 *
 * <p>A replay has one subtask and takes no checkpoints. So events wait in their batches, with no shuffle and no state.
 */
final class FirstOfReplay extends AbstractStreamOperator<Batch> implements OneInputStreamOperator<Batch, Batch> {
    /** A batch whose events wait. A row is named by a number times {@link Selection#MOST_ROWS}, plus the row. */
    private static final class Held {
        final long number;
        final Batch batch;
        final BitSet waiting = new BitSet();

        /** The rows that waited at first, named by their times, in order. */
        long[] byTime = {};

        int next;

        Held(long number, Batch batch) {
            this.number = number;
            this.batch = batch;
        }

        long nextTime() {
            return numberIn(byTime[next]);
        }
    }

    private final IdFields idFields;

    /** For each id, the batch and the row of its first event. */
    private transient SeenIds firsts;

    private transient Map<Long, Held> byNumber;
    private transient Queue<Held> byNextTime;
    private transient long batches;
    private transient long watermark;

    FirstOfReplay(IdFields idFields) {
        this.idFields = idFields;
    }

    private static long name(long number, int row) {
        return number * Selection.MOST_ROWS + row;
    }

    private static long numberIn(long name) {
        return Math.floorDiv(name, Selection.MOST_ROWS);
    }

    private static int rowIn(long name) {
        return Math.floorMod(name, Selection.MOST_ROWS);
    }

    @Override
    public void open() {
        firsts = new SeenIds();
        byNumber = new HashMap<>();
        byNextTime =
                new PriorityQueue<>(Comparator.comparingLong(Held::nextTime).thenComparingLong(held -> held.number));
        watermark = Long.MIN_VALUE;
    }

    @Override
    public void processElement(StreamRecord<Batch> element) {
        Batch batch = element.getValue();
        long[] times = batch.times().millis();
        Held held = new Held(batches++, idFields.removeFrom(batch));
        byNumber.put(held.number, held);
        BitSet atOnce = new BitSet();
        TextBuffer id = new TextBuffer(0);
        long duplicates = 0;
        for (int i = 0; i < batch.events().size(); i++) {
            int row = batch.events().rows()[i];
            idFields.write(batch, row, id);
            if (id.length() == 0) {
                atOnce.set(row);
                continue;
            }
            long rival = firsts.putIfAbsent(id, name(held.number, row));
            if (rival == SeenIds.ABSENT) {
                (times[row] <= watermark ? atOnce : held.waiting).set(row);
                continue;
            }
            duplicates++;
            // One that is behind the watermark may be late, and the id would then not count at all.
            if (times[row] > watermark) {
                replaceIfEarlier(rival, held, row);
            }
        }
        if (duplicates > 0) {
            output.collect(Deduplicated.DUPLICATES, new StreamRecord<>(duplicates));
        }
        give(held, atOnce);
        held.byTime =
                held.waiting.stream().mapToLong(row -> name(times[row], row)).toArray();
        Arrays.sort(held.byTime);
        keepIfWaiting(held);
    }

    private void replaceIfEarlier(long rival, Held held, int row) {
        Held other = byNumber.get(numberIn(rival));
        if (other != null && isBefore(held.batch.event(row), other.batch.event(rowIn(rival)))) {
            other.waiting.clear(rowIn(rival));
            held.waiting.set(row);
            firsts.replace(name(held.number, row));
        }
    }

    private static boolean isBefore(Event a, Event b) {
        return a.time() != b.time() ? a.time() < b.time() : a.order().compareTo(b.order()) < 0;
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        watermark = mark.getTimestamp();
        while (!byNextTime.isEmpty() && byNextTime.element().nextTime() <= watermark) {
            Held held = byNextTime.remove();
            BitSet due = new BitSet();
            while (held.next < held.byTime.length && held.nextTime() <= watermark) {
                due.set(rowIn(held.byTime[held.next++]));
            }
            due.and(held.waiting);
            give(held, due);
            keepIfWaiting(held);
        }
        super.processWatermark(mark);
    }

    private void keepIfWaiting(Held held) {
        if (held.next < held.byTime.length) {
            byNextTime.add(held);
        } else {
            byNumber.remove(held.number);
        }
    }

    private void give(Held held, BitSet rows) {
        if (!rows.isEmpty()) {
            int[] ascending = rows.stream().toArray();
            output.collect(new StreamRecord<>(held.batch.only(new Selection(ascending, ascending.length))));
        }
    }
}
