package dev.sash.app.watermark;

import static dev.sash.app.watermark.PartitionClock.NONE;

import dev.sash.time.Layout;
import dev.sash.window.Grids;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The watermark of a whole input: that of its slowest partition that is not idle. Not thread-safe. */
public final class InputClock {
    /**
     * One partition. Its lengths of time count only while it is known to have nothing left to read.
     *
     * @param name as a message calls it
     * @param idleFor how long no event has moved its clock
     * @param quietFor how long it has had no event at all
     * @param writtenAt when the last event that moved its clock was written, as far as that is known
     * @param records about how many records it has given
     */
    public record Partition(
            String name, PartitionClock.Status clock, long idleFor, long quietFor, long writtenAt, long records) {}

    /**
     * What the clock shows.
     *
     * @param watermark never goes back
     * @param slowest the watermark of the partition that is followed
     * @param holder that partition, or null if all are idle
     */
    public record Reading(
            long watermark, long slowest, @Nullable Partition holder) {}

    private static final long DAY = Duration.ofDays(1).toMillis();

    private final TimePolicy policy;
    /** Of each size, in each zone that a record may have. Made when first needed. */
    private @Nullable List<Layout> layouts;

    private long watermark = NONE;
    private boolean allIdle;
    private long wokeAt;

    public InputClock(TimePolicy policy) {
        this.policy = policy;
    }

    private List<Layout> layouts() {
        if (layouts == null) {
            Grids windows = policy.windows();
            layouts = windows == null || policy.gap() > 0
                    ? List.of()
                    : (windows.hasZonePerKey()
                                    ? ZoneId.getAvailableZoneIds().stream().map(ZoneId::of)
                                    : Stream.of(policy.zone()))
                            .flatMap(zone -> windows.slicesIn(zone).layouts().stream())
                            .toList();
        }
        return layouts;
    }

    /** For partitions whose silence is known as of now. */
    public Reading read(List<Partition> partitions, long now) {
        return read(partitions, Long.MAX_VALUE, now);
    }

    /**
     * For partitions whose silence was checked a while ago. An idle one may have got records since then, so it holds
     * the watermark where the others were at that check.
     *
     * @param slowestAtCheck {@link Reading#slowest} as it was just before the check
     */
    public Reading read(List<Partition> partitions, long slowestAtCheck, long now) {
        boolean wereIdle = allIdle;
        allIdle = partitions.stream().allMatch(this::isIdle);
        // When a quiet topic is filled, one partition comes first. The others get their time anew, or they would be
        // late.
        if (wereIdle && !allIdle) {
            wokeAt = now;
        }
        boolean waking = !allIdle && now - wokeAt < policy.idle();
        Partition holder = partitions.stream()
                .filter(partition -> waking || !isIdle(partition))
                .min(Comparator.comparingLong(partition -> partition.clock().watermark()))
                .orElse(null);
        long furthest = furthestBelieved(partitions);
        long slowest = holder == null ? furthest : holder.clock().watermark();
        long confirmed = partitions.stream()
                .filter(this::isIdle)
                .mapToLong(partition -> Math.max(partition.clock().watermark(), slowestAtCheck))
                .min()
                .orElse(Long.MAX_VALUE);
        watermark = Math.max(watermark, Math.min(Math.min(slowest, furthest), confirmed));
        if (partitions.stream().allMatch(partition -> partition.quietFor() >= policy.closeAfter())) {
            partitions.forEach(partition ->
                    watermark = Math.max(watermark, closingAll(partition.clock().newest())));
        }
        return new Reading(watermark, slowest, holder);
    }

    private boolean isIdle(Partition partition) {
        return partition.idleFor() >= policy.idle();
    }

    /**
     * How far the watermark may go while the others are idle. As within one partition, a time is not believed if the
     * input went on behind it: for some seconds, or at all in its busiest partition and more than a day behind.
     */
    private static long furthestBelieved(List<Partition> partitions) {
        Partition busiest = partitions.stream()
                .max(Comparator.comparingLong(Partition::records))
                .orElse(null);
        if (busiest == null) {
            return NONE;
        }
        long last = partitions.stream().mapToLong(Partition::writtenAt).max().orElseThrow();
        return partitions.stream()
                .filter(partition -> partition.writtenAt() >= last - TimePolicy.RECENT)
                .filter(partition -> partition.writtenAt() >= busiest.writtenAt()
                        || partition.clock().watermark() <= busiest.clock().watermark() + DAY)
                .mapToLong(partition -> partition.clock().watermark())
                .max()
                .orElse(NONE);
    }

    /** The first end of a window that this watermark leaves open, or {@link PartitionClock#NONE} if that is not known. */
    long nextEnd(long after) {
        Grids windows = policy.windows();
        return windows == null || windows.hasZonePerKey() || after == NONE
                ? NONE
                : layouts().stream()
                        .mapToLong(layout -> layout.nextEnd(after + 1))
                        .min()
                        .orElse(NONE);
    }

    /** The least watermark that closes every window up to this time, so that later windows stay open. */
    private long closingAll(long time) {
        if (time == NONE) {
            return NONE;
        }
        return layouts().stream()
                .mapToLong(layout -> Math.max(time + 1, layout.lastEnd(time)) - 1)
                .max()
                .orElse(time + policy.gap());
    }
}
