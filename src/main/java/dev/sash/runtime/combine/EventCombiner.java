package dev.sash.runtime.combine;

import dev.sash.internal.WindowLife;
import dev.sash.runtime.Aggregation;
import dev.sash.runtime.FastPathPlan;
import dev.sash.runtime.MergeCheck;
import dev.sash.window.MultiGridWindows;
import dev.sash.window.TimeDomain;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.apache.flink.annotation.Internal;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** The {@link Combiner} of {@code Sash.window}: it takes one event at a time, and calls the user's function. */
@Internal
public final class EventCombiner<T, K, ACC> extends Combiner<T, T, K, ACC> {
    private static final long serialVersionUID = 1L;

    /** The buffered slices of one zone. */
    private static final class ZoneBuffer<K, ACC> {
        final Outbox.Zone zone;
        final Map<Long, SliceBuffer<K, ACC>> slices = new HashMap<>();

        // Disorder makes events alternate between two slices around each edge.
        SliceBuffer<K, ACC> current;
        SliceBuffer<K, ACC> previous;

        ZoneBuffer(Outbox.Zone zone) {
            this.zone = zone;
            this.current = new SliceBuffer<>(zone, 0, 0, new KeyTable<>(0));
            this.previous = current;
        }

        void forgetRecent() {
            current = new SliceBuffer<>(zone, 0, 0, new KeyTable<>(0));
            previous = current;
        }
    }

    private final Aggregation<T, K, ACC, ?> aggregation;
    private final @Nullable MultiGridWindows<? super T> zoned;

    private transient Map<ZoneId, ZoneBuffer<K, ACC>> zones;

    /** Null with a zone per key. */
    private transient @Nullable ZoneBuffer<K, ACC> onlyZone;

    /** The slices of all zones, earliest first. */
    private transient PriorityQueue<SliceBuffer<K, ACC>> byEnd;

    /** With a zone per key: each key's partial in its latest slice. It spares the search for zone and slice. */
    private transient KeyTable<K, Partial<K, ACC>> latest;

    private transient SliceTables<K, ACC> tables;
    private transient BufferBudget budget;
    private transient MergeCheck<T, K, ACC> mergeCheck;
    private transient boolean copiesEvents;
    private transient boolean copiesKeys;

    @SuppressWarnings("unchecked") // Sash.window takes only windows for its type of event.
    public EventCombiner(FastPathPlan<T, K, ACC, ?> plan, long bufferTimeout) {
        super(plan, bufferTimeout);
        this.aggregation = plan.aggregation();
        this.zoned = plan.windows().hasZonePerKey() ? (MultiGridWindows<? super T>) plan.windows() : null;
    }

    @Override
    public void open() throws Exception {
        super.open();
        zones = new HashMap<>();
        onlyZone = zoned == null ? new ZoneBuffer<>(zone(null)) : null;
        byEnd = new PriorityQueue<>(Comparator.comparingLong(slice -> slice.end));
        latest = new KeyTable<>(0);
        budget = new BufferBudget();
        tables = new SliceTables<>(budget, aggregation.function()::createAccumulator);
        mergeCheck = new MergeCheck<>(aggregation);
        copiesEvents = aggregation.mayHoldEvents() && getExecutionConfig().isObjectReuseEnabled();
        copiesKeys = !aggregation.keys().isImmutableType();
    }

    @Override
    public void processElement(StreamRecord<T> element) throws Exception {
        if (!mergeCheck.isDone()) {
            mergeCheck.check(element.getValue());
        }
        long time = element.getTimestamp();
        T event = copiesEvents ? aggregation.events().copy(element.getValue()) : element.getValue();
        K key = aggregation.keyOf(event);
        ZoneBuffer<K, ACC> buffer = onlyZone;
        if (buffer == null) {
            combineInOwnZone(element, key, event);
        } else if (buffer.current.holds(time) || turnToSliceOf(element, buffer)) {
            combine(key, event, buffer.current.table);
        }
    }

    private void combineInOwnZone(StreamRecord<T> element, K key, T event) throws Exception {
        long time = element.getTimestamp();
        ZoneId id = Objects.requireNonNull(zoned).zoneOf(event);
        Partial<K, ACC> partial = latest.get(key);
        SliceBuffer<K, ACC> slice = partial == null ? null : partial.slice;
        if (partial != null && slice != null && slice.holds(time) && slice.zoneId.equals(id)) {
            partial.add(aggregation.add(event, partial.accumulator));
            count(false);
            return;
        }
        ZoneBuffer<K, ACC> buffer = bufferOf(id);
        if (!buffer.current.holds(time) && !turnToSliceOf(element, buffer)) {
            return;
        }
        // Only a later slice replaces the key's partial, or events out of order would each start one.
        if (budget.combiningPays() && (partial == null || partial.sliceEnd < buffer.current.end)) {
            Partial<K, ACC> next = new Partial<>(buffer.current.end, own(key), aggregation.start(event), 1);
            next.slice = buffer.current;
            buffer.current.partials.add(next);
            latest.put(next.key, next, 0);
            count(true);
        } else {
            combine(key, event, buffer.current.table);
        }
    }

    private ZoneBuffer<K, ACC> bufferOf(ZoneId id) {
        ZoneBuffer<K, ACC> buffer = zones.get(id);
        if (buffer == null) {
            buffer = new ZoneBuffer<>(zone(id));
            zones.put(id, buffer);
        }
        return buffer;
    }

    private void combine(K key, T event, KeyTable<K, ACC> table) throws IOException {
        int slot = budget.combiningPays() ? table.find(key) : KeyTable.ABSENT;
        if (slot != KeyTable.ABSENT) {
            table.update(slot, aggregation.add(event, table.value(slot)));
        } else if (budget.combiningPays()) {
            table.put(own(key), aggregation.start(event), 1);
        } else {
            table.append(own(key), aggregation.start(event), 1);
        }
        count(slot == KeyTable.ABSENT);
    }

    private K own(K key) {
        return copiesKeys ? aggregation.keys().copy(key) : key;
    }

    private void count(boolean newPartial) throws IOException {
        countCombined();
        if (budget.add(newPartial)) {
            emptyUpTo(Long.MAX_VALUE);
        }
    }

    /** Makes the event's slice the current one. Returns false if the event was dealt with in another way. */
    private boolean turnToSliceOf(StreamRecord<T> element, ZoneBuffer<K, ACC> buffer) throws Exception {
        long time = TimeDomain.requireTimestamp(element.getTimestamp());
        SliceBuffer<K, ACC> slice = buffer.previous;
        if (!slice.holds(time)) {
            if (!buffer.zone.slices().covers(time)) {
                countInNoWindow(1);
                return false;
            }
            long end = buffer.zone.slices().sliceEnd(time);
            if (mayBeLate(end)) {
                sendAlone(buffer.zone, element.getValue(), time);
                return false;
            }
            slice = buffer.slices.get(end);
            if (slice == null) {
                slice = new SliceBuffer<>(buffer.zone, time, end, zoned == null ? tables.next() : new KeyTable<>(0));
                buffer.slices.put(end, slice);
                byEnd.add(slice);
            }
            slice.from = Math.min(slice.from, time);
        }
        if (slice != buffer.current) {
            buffer.previous = buffer.current;
            buffer.current = slice;
        }
        return true;
    }

    /** One that stays within a slice closes no window, so no row waits for it. */
    @Override
    boolean isUrgent(long from, long to) {
        SliceBuffer<K, ACC> earliest = byEnd.peek();
        return onlyZone == null || earliest == null || !earliest.holds(from + 1) || !earliest.holds(to + 1);
    }

    @Override
    protected void emptyUpTo(long watermark) throws IOException {
        int slices = 0;
        int partials = 0;
        int events = 0;
        while (!byEnd.isEmpty() && WindowLife.isClosed(byEnd.element().end, watermark)) {
            SliceBuffer<K, ACC> slice = byEnd.remove();
            ZoneBuffer<K, ACC> buffer = onlyZone != null ? onlyZone : bufferOf(slice.zoneId);
            buffer.slices.remove(slice.end);
            buffer.forgetRecent();
            slice.sendTo(outbox());
            tables.sent(slice);
            slices++;
            partials += slice.sentPartials;
            events += slice.sentEvents;
        }
        if (slices > 0) {
            latest = new KeyTable<>(0);
            if (budget.combiningPays()) {
                sendParcels();
            }
            budget.sent(partials, events, slices);
        }
    }
}
