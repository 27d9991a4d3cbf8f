package dev.sash.app.teach.trace;

import dev.sash.time.Bounds;
import dev.sash.window.TimeDomain;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The windows and timers that the operator has reported, so that a step which changes nothing is not told. */
final class Ledger {
    record Slot(String key, Bounds window) {}

    /** The trigger and the clean-up may both ask for the one timer that Flink keeps per window and time. */
    record Timer(Slot slot, TimeDomain domain, long time, boolean cleansUp) {
        Timer ofOtherOwner() {
            return new Timer(slot, domain, time, !cleansUp);
        }
    }

    private final Map<Slot, Long> events = new HashMap<>();
    private final Set<Timer> timers = new HashSet<>();
    private final TreeSet<Slot> unclosed = new TreeSet<>(Comparator.comparingLong((Slot slot) -> slot.window.end())
            .thenComparingLong(slot -> slot.window.start())
            .thenComparing(Slot::key));

    /** Returns the number of events that the window now holds. */
    long add(Slot slot, boolean closed) {
        if (!closed) {
            unclosed.add(slot);
        }
        return events.merge(slot, 1L, Long::sum);
    }

    void merge(List<Slot> parts, Slot result) {
        long total = 0;
        for (Slot part : parts) {
            total += events.getOrDefault(part, 0L);
            forget(part);
        }
        events.put(result, total);
    }

    /** Returns whether the window held events. */
    boolean forget(Slot slot) {
        unclosed.remove(slot);
        return events.remove(slot) != null;
    }

    boolean holds(Slot slot) {
        return events.containsKey(slot);
    }

    void close(Slot slot) {
        unclosed.remove(slot);
    }

    @Nullable
    Slot nextToClose() {
        return unclosed.isEmpty() ? null : unclosed.first();
    }

    /** Returns whether it is new. */
    boolean set(Timer timer) {
        return timers.add(timer);
    }

    long nextTimer() {
        return timers.stream()
                .filter(timer -> timer.domain == TimeDomain.EVENT_TIME)
                .mapToLong(Timer::time)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    boolean isSet(Timer timer) {
        return timers.contains(timer);
    }

    /** Removes it for both owners, and returns whether it was set. */
    boolean remove(Timer timer) {
        boolean other = timers.remove(timer.ofOtherOwner());
        return timers.remove(timer) || other;
    }
}
