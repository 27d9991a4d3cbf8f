package dev.sash.app.aggregate;

import dev.sash.app.column.Dictionary;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Event;
import dev.sash.internal.WindowLife;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.combine.BufferBudget;
import dev.sash.runtime.combine.Combiner;
import dev.sash.runtime.combine.Outbox;
import dev.sash.window.MultiGridWindows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Combines column batches before the shuffle. One loop gives each event the id of its group, which is its key and its
 * slice, and {@link GroupTotals} then adds the columns up by those ids.
 */
public final class BatchCombiner extends Combiner<Batch, Event, String, Totals> {
    private static final long serialVersionUID = 1L;

    private static final int RECENT_SLICES = 1 << 13;

    /** A slice gets about so many places among the recent ones, so that few places lie across an edge. */
    private static final int PLACES_PER_SLICE = 16;

    /** Four times the groups that the buffer holds. */
    private static final int GROUP_SLOTS = 1 << 18;

    private static final class Slice {
        final Outbox.Zone zone;
        final long end;
        final int index;

        /** The earliest time seen in the slice, which serves as its start. */
        long from;

        /** The number of its groups; while the buffer is emptied, where the next of them goes. */
        int groups;

        Slice(Outbox.Zone zone, long end, int index) {
            this.zone = zone;
            this.end = end;
            this.from = end;
            this.index = index;
        }
    }

    private record SliceName(Outbox.Zone zone, long end) {}

    private final Aggregates aggregates;
    private final @Nullable MultiGridWindows<? super Event> zonePerKey;

    private transient GroupTotals totals;
    private transient BufferBudget budget;
    private transient Map<SliceName, Slice> slices;
    private transient List<Slice> slicesByIndex;
    private transient @Nullable Slice[] recent;
    private transient int placeBits;
    private transient long earliestEnd;
    private transient int events;

    // These go by the ids of one dictionary of keys.
    private transient @Nullable Dictionary dictionary;
    private transient int firstGroupOfDictionary;
    private transient int[] recentGroups;
    private transient Outbox.@Nullable Zone[] zoneOfKey;

    // By group id. A name is the index of the slice above the id of the key.
    private transient long[] names;
    private transient String[] keys;

    // The events of the batch in hand that are combined.
    private transient int[] rows;
    private transient int[] groups;

    /** The key of each group that the batch in hand has added. */
    private transient int[] newKeys;

    @SuppressWarnings("unchecked") // The windows were made for these events.
    public BatchCombiner(FastPathPlan<Event, String, Totals, ?> plan, Aggregates aggregates) {
        super(plan);
        this.aggregates = aggregates;
        this.zonePerKey = plan.windows().hasZonePerKey() ? (MultiGridWindows<? super Event>) plan.windows() : null;
    }

    @Override
    public void open() throws Exception {
        super.open();
        totals = new GroupTotals(aggregates);
        budget = new BufferBudget();
        slices = new HashMap<>();
        recent = new Slice[RECENT_SLICES];
        slicesByIndex = new ArrayList<>();
        earliestEnd = Long.MAX_VALUE;
        recentGroups = new int[GROUP_SLOTS];
        zoneOfKey = new Outbox.Zone[0];
        names = new long[0];
        keys = new String[0];
        rows = new int[Selection.MOST_ROWS];
        groups = new int[Selection.MOST_ROWS];
        newKeys = new int[Selection.MOST_ROWS];
    }

    @Override
    public void processElement(StreamRecord<Batch> element) throws Exception {
        Batch batch = element.getValue();
        if (!batch.keys().dictionary().equals(dictionary)) {

            dictionary = batch.keys().dictionary();
            firstGroupOfDictionary = totals.size();
            zoneOfKey = new Outbox.Zone[0];
        }
        int groupsBefore = totals.size();
        if (groupsBefore + batch.size() >= names.length) {
            names = Arrays.copyOf(names, 2 * (groupsBefore + batch.size()));
            keys = Arrays.copyOf(keys, names.length);
        }
        int combined = findGroups(batch);
        batch.keys().dictionary().getAll(newKeys, totals.size() - groupsBefore, keys, groupsBefore);
        if (combined > 0) {
            totals.add(batch, new Selection(rows, combined), groups);
            events += combined;
            if (budget.add(totals.size() - groupsBefore, combined)) {
                emptyUpTo(Long.MAX_VALUE);
            }
        }
    }

    /** Fills {@link #rows} and {@link #groups}, and returns how far. */
    private int findGroups(Batch batch) throws Exception {
        Selection all = batch.events();
        long[] times = batch.times().millis();
        Outbox.Zone onlyZone = zonePerKey == null ? zone(null) : null;
        int count = onlyZone == null ? 0 : takeFirstSlice(onlyZone, all, times);
        for (int i = count; i < all.size(); i++) {
            int row = all.rows()[i];
            long time = times[row];
            Outbox.Zone zone = onlyZone != null ? onlyZone : zoneOf(batch, row);
            Slice slice = recent[placeOf(zone, time)];
            if (slice == null || time < slice.from || time >= slice.end || slice.zone != zone) {
                slice = findSlice(zone, batch, row);
            }
            if (slice != null) {
                rows[count] = row;
                groups[count++] = slice.index;
            }
        }
        turnSlicesIntoGroups(batch.keys(), count);
        return count;
    }

    /** Takes the events at the start that lie in one known slice, as a whole batch often does. Returns their number. */
    private int takeFirstSlice(Outbox.Zone zone, Selection all, long[] times) {
        int[] given = all.rows();
        Slice slice = all.size() == 0 ? null : recent[placeOf(zone, times[given[0]])];
        if (slice == null) {
            return 0;
        }
        int count = 0;
        while (count < all.size() && times[given[count]] >= slice.from && times[given[count]] < slice.end) {
            count++;
        }
        System.arraycopy(given, 0, rows, 0, count);
        Arrays.fill(groups, 0, count, slice.index);
        return count;
    }

    /**
     * Groups are remembered in one slot each. Ids are dense, so slots rarely collide; if they do, or the dictionary
     * changes, a key gets a second group in its slice, and the two meet after the shuffle.
     */
    private void turnSlicesIntoGroups(TextColumn keyColumn, int count) {
        int[] keyIds = keyColumn.ids();
        int stride = keyColumn.dictionary().capacity() + 1;
        int known = totals.size();
        for (int i = 0; i < count; i++) {
            int key = keyIds[rows[i]];
            long name = (long) groups[i] << Integer.SIZE | key;
            int slot = (groups[i] * stride + key) & (GROUP_SLOTS - 1);
            int group = recentGroups[slot];
            if (group < firstGroupOfDictionary || group >= known || names[group] != name) {
                newKeys[known - totals.size()] = key;
                group = known++;
                names[group] = name;
                recentGroups[slot] = group;
            }
            groups[i] = group;
        }
        for (int group = totals.size(); group < known; group++) {
            sliceOf(totals.addGroup()).groups++;
        }
    }

    private Outbox.Zone zoneOf(Batch batch, int row) throws Exception {
        int key = batch.keys().ids()[row];
        if (key >= zoneOfKey.length) {
            zoneOfKey = Arrays.copyOf(zoneOfKey, batch.keys().dictionary().capacity());
        }
        Outbox.Zone zone = zoneOfKey[key];
        if (zone == null) {
            zone = zone(zonePerKey == null ? null : zonePerKey.zoneOf(batch.event(row)));
            zoneOfKey[key] = zone;
        }
        return zone;
    }

    private int placeOf(Outbox.Zone zone, long time) {
        return ((int) (time >> placeBits) + (zonePerKey == null ? 0 : zone.hashCode())) & (RECENT_SLICES - 1);
    }

    /** Null if the event was dealt with in another way. */
    private @Nullable Slice findSlice(Outbox.Zone zone, Batch batch, int row) throws Exception {
        long time = batch.times().millis()[row];
        if (!zone.slices().covers(time)) {
            countInNoWindow(1);
            return null;
        }
        long end = zone.slices().sliceEnd(time);
        if (mayBeLate(end)) {
            sendAlone(zone, batch.event(row), time);
            return null;
        }
        if (slices.isEmpty()) {
            long length = zone.slices().sliceEnd(end) - end;
            int places = zonePerKey == null ? PLACES_PER_SLICE : PLACES_PER_SLICE / 4;
            placeBits = Long.SIZE - Long.numberOfLeadingZeros(length / (2L * places));
        }
        Slice slice =
                slices.computeIfAbsent(new SliceName(zone, end), absent -> new Slice(zone, end, slicesByIndex.size()));
        if (slice.index == slicesByIndex.size()) {
            slicesByIndex.add(slice);
        }
        slice.from = Math.min(slice.from, time);
        recent[placeOf(zone, time)] = slice;
        earliestEnd = Math.min(earliestEnd, end);
        return slice;
    }

    /** Empties all of it as soon as any slice is due, which keeps the groups in plain arrays. */
    @Override
    protected void emptyUpTo(long watermark) throws IOException {
        if (slices.isEmpty() || !WindowLife.isClosed(earliestEnd, watermark)) {
            return;
        }
        totals.complete();
        for (int group : groupsBySlice()) {
            Slice slice = sliceOf(group);
            addPartial(slice.zone, slice.end, keys[group], totals.totals(group), totals.events(group));
        }
        if (budget.combiningPays()) {
            sendParcels();
        }
        budget.sent(totals.size(), events, slices.size());
        totals.clear();
        firstGroupOfDictionary = 0;
        slicesByIndex.clear();
        slices.clear();
        Arrays.fill(recent, null);
        earliestEnd = Long.MAX_VALUE;
        events = 0;
    }

    private int[] groupsBySlice() {
        List<Slice> inOrder = new ArrayList<>(slicesByIndex);
        inOrder.sort(Comparator.comparingLong(slice -> slice.end));
        int before = 0;
        for (Slice slice : inOrder) {
            before += slice.groups;
            slice.groups = before - slice.groups;
        }
        int[] sorted = new int[totals.size()];
        for (int group = 0; group < sorted.length; group++) {
            sorted[sliceOf(group).groups++] = group;
        }
        return sorted;
    }

    private Slice sliceOf(int group) {
        return slicesByIndex.get((int) (names[group] >>> Integer.SIZE));
    }
}
