package dev.sash.runtime.combine;

import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** One slice's partial results in the {@link EventCombiner}. */
final class SliceBuffer<K, ACC> {
    final Outbox.Zone zone;
    final ZoneId zoneId;
    final long end;
    /** Accumulators, and how many events each has. */
    final KeyTable<K, ACC> table;
    /** With a zone per key: those that are found by their key alone, and so are not in the table. */
    final List<Partial<K, ACC>> partials = new ArrayList<>();
    /** The earliest time seen in the slice, which serves as its start. */
    long from;

    // Known after sendTo.
    int sentPartials;
    int sentEvents;

    SliceBuffer(Outbox.Zone zone, long from, long end, KeyTable<K, ACC> table) {
        this.table = table;
        this.zone = zone;
        this.zoneId = zone.slices().zone();
        this.from = from;
        this.end = end;
    }

    boolean holds(long time) {
        return time >= from && time < end;
    }

    void sendTo(Outbox<?, K, ACC> outbox) throws IOException {
        partials.forEach(partial -> table.append(partial.key, partial.accumulator, partial.count));
        outbox.add(zone, end, table);
        for (int i = 0; i < table.size(); i++) {
            int count = table.count(table.slotAt(i));
            sentPartials += Integer.signum(count);
            sentEvents += count;
        }
    }
}
