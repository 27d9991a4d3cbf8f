package dev.sash.app.aggregate;

import dev.sash.app.column.Column;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.ValueColumn;
import dev.sash.app.model.Batch;
import dev.sash.app.model.ReadOrder;
import dev.sash.app.model.RecordTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The {@link Totals} of many groups, as arrays by group id. A batch is added with one loop per statistic. */
final class GroupTotals {
    private static final class BatchRow implements RecordTime {
        private final Batch batch;
        private int row;

        BatchRow(Batch batch) {
            this.batch = batch;
        }

        @Override
        public long time() {
            return batch.times().millis()[row];
        }

        @Override
        public ReadOrder order() {
            return batch.order(row);
        }
    }

    private final Aggregates.Slot[] slots;
    private final Statistic[][] bySlot;

    /** By slot, for those that count distinct texts. */
    private final Map<Integer, DistinctLog> distinctLogs = new HashMap<>();

    private final Totals view;
    private int[] events = new int[64];
    private int size;

    GroupTotals(Aggregates aggregates) {
        this.slots = aggregates.slots();
        this.view = new Totals(slots.length);
        this.bySlot = new Statistic[slots.length][events.length];
    }

    int size() {
        return size;
    }

    /** Returns the id of a new, empty group. */
    int addGroup() {
        if (size == events.length) {
            events = Arrays.copyOf(events, 2 * size);
            Arrays.setAll(bySlot, slot -> Arrays.copyOf(bySlot[slot], 2 * size));
        }
        events[size] = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            bySlot[slot][size] = slots[slot].kind().empty();
        }
        return size++;
    }

    /** Adds each of the rows to the group at the same index. */
    void add(Batch batch, Selection rows, int[] groups) {
        for (int i = 0; i < rows.size(); i++) {
            events[groups[i]]++;
        }
        BatchRow record = new BatchRow(batch);
        for (int slot = 0; slot < slots.length; slot++) {
            Column column = batch.values().get(slots[slot].value());
            if (slots[slot].by() != Aggregates.Slot.NONE) {
                addBest(column, (ValueColumn) batch.values().get(slots[slot].by()), rows, bySlot[slot], groups, record);
            } else if (slots[slot].kind() == Statistic.Kind.COUNT) {
                addCounts(column, rows, bySlot[slot], groups);
            } else if (column instanceof ValueColumn numbers) {
                addNumbers(numbers, rows, bySlot[slot], groups, record);
            } else if (slots[slot].kind() == Statistic.Kind.DISTINCT && column instanceof TextColumn texts) {
                distinctLogs.computeIfAbsent(slot, absent -> new DistinctLog()).add(texts, rows, groups, bySlot[slot]);
            } else {
                for (int i = 0; i < rows.size(); i++) {
                    record.row = rows.rows()[i];
                    addValue(column, bySlot[slot][groups[i]], record);
                }
            }
        }
    }

    /** Under a filter it is a matter of chance which values are missing, so no branch depends on that. */
    private static void addCounts(Column column, Selection rows, Statistic[] byGroup, int[] groups) {
        for (int i = 0; i < rows.size(); i++) {
            ((Count) byGroup[groups[i]]).add(column.isMissing(rows.rows()[i]) ? 0 : 1);
        }
    }

    private static void addNumbers(
            ValueColumn column, Selection rows, Statistic[] byGroup, int[] groups, BatchRow record) {
        long[] packed = column.packed();
        for (int i = 0; i < rows.size(); i++) {
            record.row = rows.rows()[i];
            long number = packed[record.row];
            Statistic statistic = byGroup[groups[i]];
            // The commonest kinds are named, so that the compiler inlines them however many kinds a job has.
            if (number == PackedDecimal.NONE) {
                addValue(column, statistic, record);
            } else if (statistic instanceof Sum sum) {
                sum.addPacked(number, record);
            } else if (statistic instanceof MinOrMax extreme) {
                extreme.addPacked(number, record);
            } else {
                statistic.addPacked(number, record);
            }
        }
    }

    private static void addBest(
            Column column, ValueColumn by, Selection rows, Statistic[] byGroup, int[] groups, BatchRow record) {
        for (int i = 0; i < rows.size(); i++) {
            record.row = rows.rows()[i];
            long packed = by.packed()[record.row];
            ArgMinOrMax best = (ArgMinOrMax) byGroup[groups[i]];
            if (!column.isMissing(record.row)
                    && best.admits(packed, packed == PackedDecimal.NONE ? by.get(record.row) : null)) {
                addValue(column, best, record);
            }
        }
    }

    private static void addValue(Column column, Statistic statistic, BatchRow record) {
        Object value = column.get(record.row);
        if (value != null) {
            statistic.add(value, record);
        }
    }

    /** Call it before taking the {@link #totals}. */
    void complete() {
        distinctLogs.forEach((slot, log) -> log.handOver(bySlot[slot]));
    }

    int events(int group) {
        return events[group];
    }

    /** A view that holds until the next call. */
    Totals totals(int group) {
        view.events = events[group];
        for (int slot = 0; slot < slots.length; slot++) {
            view.statistics[slot] = bySlot[slot][group];
        }
        return view;
    }

    void clear() {
        for (Statistic[] byGroup : bySlot) {
            Arrays.fill(byGroup, 0, size, null);
        }
        size = 0;
    }
}
