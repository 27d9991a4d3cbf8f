package dev.sash.app.watermark;

import static dev.sash.app.watermark.Newest.NONE;

import dev.sash.app.model.IsoTimes;
import dev.sash.app.watermark.InputClock.Reading;
import dev.sash.time.Amount;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells the user why nothing comes out, without nagging. Not thread-safe. */
public final class Advice {
    private static final long FIRST_WAIT = 10_000;
    private static final long BETWEEN_NOTES = 300_000;
    private static final double HOUR = 3_600_000;

    private final TimePolicy policy;
    private final InputClock clock;
    private final long startedAt;
    private long watermark = NONE;
    private long firstEnd = NONE;
    private long movedAt;
    private long toldAt;
    private boolean toldOfStart;
    private boolean toldOfStall;
    private boolean toldOfZone;

    public Advice(TimePolicy policy, InputClock clock, long now) {
        this.policy = policy;
        this.clock = clock;
        this.startedAt = now;
        this.movedAt = now;
    }

    /** To be asked after each reading of the clock. */
    public Optional<String> on(Reading reading, List<Standing> partitions, long now) {
        if (reading.watermark() > watermark) {
            watermark = reading.watermark();
            firstEnd = firstEnd == NONE ? clock.nextEnd(watermark) : firstEnd;
            movedAt = now;
            toldOfStall = false;
        }
        if (!toldOfZone && allAhead(partitions, now)) {
            toldOfZone = true;
            return Optional.of(String.format(
                    Locale.ROOT,
                    "Every event is stamped ahead of this machine's clock, by about %.1f hours. If the times carry no"
                            + " zone, the likely cause is a missing or wrong --input-zone. Windows follow the times as read.",
                    (furthest(partitions) - now) / HOUR));
        }
        if (!toldOfStart && now - startedAt >= FIRST_WAIT) {
            toldOfStart = true;
            if (clock.nextEnd(watermark) == firstEnd || now - movedAt >= FIRST_WAIT / 2) {
                return Optional.of(whyWaiting(reading, partitions));
            }
        }
        if (!toldOfStall && now - movedAt >= policy.idle() + FIRST_WAIT && now - toldAt >= BETWEEN_NOTES) {
            toldOfStall = true;
            toldAt = now;
            return Optional.of(whyWaiting(reading, partitions));
        }
        return Optional.empty();
    }

    private static boolean allAhead(List<Standing> partitions, long now) {
        return furthest(partitions) != NONE
                && partitions.stream()
                        .filter(partition -> partition.quiet() == 0 || believed(partition) != NONE)
                        .allMatch(partition -> believed(partition) > now + 3 * Newest.LEAP);
    }

    private static long furthest(List<Standing> partitions) {
        return partitions.stream().mapToLong(Advice::believed).max().orElse(NONE);
    }

    /** A few events that all lie ahead are still doubted, but they say enough for a hint. */
    private static long believed(Standing partition) {
        long believed = partition.newest().believed();
        return believed == NONE ? partition.newest().doubted(1) : believed;
    }

    private String whyWaiting(Reading reading, List<Standing> partitions) {
        StringBuilder text = new StringBuilder("Waiting for a window to close. ");
        text.append(watermark == NONE ? "There is no watermark yet" : "The watermark is at " + time(watermark + 1));
        Standing holder = reading.holder();
        if (holder == null || partitions.stream().allMatch(partition -> latest(partition) == NONE)) {
            text.append(furthest(partitions) == NONE ? ": too few events have come." : ": no newer event has come.");
        } else {
            text.append(", held back by ").append(holder.name());
            text.append(
                    latest(holder) == NONE ? ", which has given no event" : ", which is at " + time(latest(holder)));
            text.append(
                    holder.quiet() > 0 && partitions.size() > 1
                            ? " and is passed over after " + Amount.ofMillis(policy.idle()) + " of silence (--idle)."
                            : ".");
        }
        long end = clock.nextEnd(watermark == NONE ? earliest(partitions) : watermark);
        if (end != NONE) {
            text.append(" The next window ends at ").append(time(end));
            text.append(" and closes with an event at or after ").append(time(end + policy.disorder()));
            text.append(" (--disorder ").append(Amount.ofMillis(policy.disorder()) + ").");
        } else if (policy.gap() > 0) {
            text.append(" A group closes with an event " + Amount.ofMillis(policy.gap() + policy.disorder()));
            text.append(" after its last one.");
        }
        for (Standing partition : partitions) {
            long doubted = partition.newest().doubted(0);
            if (partition.newest().believed() != NONE && doubted > Math.max(reading.newest(), latest(partition))) {
                text.append(" The time " + time(doubted) + " in " + partition.name() + " lies far ahead of the rest,");
                text.append(" and moves the watermark only if more events confirm it.");
                break;
            }
        }
        if (policy.closeAfter() == TimePolicy.NEVER) {
            text.append(" To close the last windows of a quiet input, add --close-after 30s.");
        }
        return text.toString();
    }

    private static long latest(Standing partition) {
        long believed = partition.newest().believed();
        return believed == NONE ? partition.newest().doubted(0) : believed;
    }

    private static long earliest(List<Standing> partitions) {
        return partitions.stream()
                .mapToLong(Advice::latest)
                .filter(time -> time != NONE)
                .min()
                .orElse(NONE);
    }

    private String time(long millis) {
        return IsoTimes.format(millis, policy.zone());
    }
}
