package dev.sash.app.model;

import dev.sash.app.column.Column;
import dev.sash.app.column.Dictionary;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.TimeColumn;
import dev.sash.app.column.ValueColumn;
import dev.sash.app.expression.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Up to a few thousand records, as a column per field that the job uses. Never changed once made. A row is an event,
 * filtered, a reject, or no record at all, such as a repeated header.
 *
 * @param times of the events and the filtered rows, which both move time on; missing for the others
 * @param keys packed by {@link Keys}; missing for the empty key
 * @param values as the job's {@link Projection} asked for them
 * @param rejects by row
 */
public record Batch(
        int size,
        TimeColumn times,
        Selection events,
        TextColumn keys,
        List<Column> values,
        Origins origins,
        Selection filtered,
        SortedMap<Integer, Reject> rejects)
        implements Decoded {
    public static final TypeInformation<Batch> BATCH_TYPE = new CodecType<>(Batch.class, new BatchCodec());

    /** Gathers single records: events, filtered ones and rejects. */
    public static Batch of(List<? extends Decoded> records) {
        int size = records.size();
        TimeColumn times = new TimeColumn(size);
        TextColumn keys = new TextColumn(new int[size], new Dictionary());
        Map<String, Integer> keyIds = new HashMap<>();
        List<ValueColumn> values = new ArrayList<>();
        SortedMap<Integer, Reject> rejects = new TreeMap<>();
        for (int row = 0; row < size; row++) {
            times.millis()[row] = records.get(row).time();
            if (records.get(row) instanceof Event event) {
                times.setNanos(row, event.order().nanos());
                keys.ids()[row] = keyIds.computeIfAbsent(event.key(), keys.dictionary()::add);
                for (int i = 0; i < event.valueCount(); i++) {
                    if (i == values.size()) {
                        values.add(new ValueColumn(size));
                    }
                    values.get(i).set(row, event.value(i));
                }
            } else if (records.get(row) instanceof Reject reject) {
                rejects.put(row, reject);
            }
        }
        Selection all = Selection.first(size);
        return new Batch(
                size,
                times,
                all.where(row -> records.get(row) instanceof Event),
                keys,
                List.copyOf(values),
                new OfEvents(List.copyOf(records)),
                all.where(row -> records.get(row) instanceof Filtered),
                rejects);
    }

    private record OfEvents(List<Decoded> records) implements Origins {
        @Override
        public long split(int row) {
            return ((Event) records.get(row)).order().split();
        }

        @Override
        public long position(int row) {
            return ((Event) records.get(row)).order().position();
        }

        @Override
        public OriginalRecord original(int row) {
            return ((Event) records.get(row)).original();
        }
    }

    public String key(int row) {
        return Objects.requireNonNullElse(keys.get(row), "");
    }

    public ReadOrder order(int row) {
        return new ReadOrder(times.nanos(row), origins.split(row), origins.position(row));
    }

    /** One of the {@link #events}, for a step that needs them singly. */
    public Event event(int row) {
        long[] packed = new long[values.size()];
        @Nullable Object[] others = null;
        for (int i = 0; i < packed.length; i++) {
            Column column = values.get(i);
            packed[i] = column instanceof ValueColumn numbers ? numbers.packed()[row] : PackedDecimal.NONE;
            if (packed[i] == PackedDecimal.NONE && !column.isMissing(row)) {
                others = others == null ? new Object[packed.length] : others;
                others[i] = column.get(row);
            }
        }
        return new Event(times.millis()[row], key(row), packed, others, order(row), origins.original(row));
    }

    /** A row as an event, a filtered record or a reject; null if it is no record. */
    public @Nullable Decoded record(int row) {
        if (events.contains(row)) {
            return event(row);
        }
        return filtered.contains(row) ? new Filtered(times.millis()[row]) : rejects.get(row);
    }

    /** Gives the {@link #record}s in order. */
    public void forEach(Consumer<Decoded> action) {
        for (int row = 0; row < size; row++) {
            Decoded record = record(row);
            if (record != null) {
                action.accept(record);
            }
        }
    }

    /** Some of the events, and no other record. */
    public Batch only(Selection some) {
        return new Batch(size, times, some, keys, values, origins, Selection.first(0), Collections.emptySortedMap());
    }

    public Batch withKeys(TextColumn others) {
        return new Batch(size, times, events, others, values, origins, filtered, rejects);
    }

    /** The records of the rows from {@code from} up to {@code to}. */
    public Batch rows(int from, int to) {
        return new Batch(
                size,
                times,
                events.between(from, to),
                keys,
                values,
                origins,
                filtered.between(from, to),
                rejects.subMap(from, to));
    }

    /** The same records, all at one time. */
    public Batch at(long time) {
        TimeColumn stamped = new TimeColumn(size);
        Arrays.setAll(stamped.millis(), row -> times.isMissing(row) ? NO_TIME : time);
        return new Batch(size, stamped, events, keys, values, origins, filtered, rejects);
    }
}
