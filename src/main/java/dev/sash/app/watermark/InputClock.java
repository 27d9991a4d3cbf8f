package dev.sash.app.watermark;

import static dev.sash.app.watermark.Newest.FAR;
import static dev.sash.app.watermark.Newest.LEAP;
import static dev.sash.app.watermark.Newest.NONE;

import dev.sash.time.Layout;
import dev.sash.time.WindowDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides the watermark of a whole input from where its partitions stand: the slowest partition that is not idle sets
 * it, and the furthest once all are idle. Not thread-safe.
 */
public final class InputClock {
    /** How long a partition is quiet before silence confirms a leap that stays in the past. */
    static final long PATIENCE = 5_000;

    /**
     * What the clock shows.
     *
     * @param newest the event time that the watermark follows
     * @param holder the partition that holds it back, or null if all are idle
     */
    public record Reading(
            long watermark, long newest, @Nullable Standing holder) {}

    private final TimePolicy policy;
    private final @Nullable Layout layout;
    private boolean allIdle;
    private long wokeAt;

    public InputClock(TimePolicy policy) {
        this.policy = policy;
        WindowDefinition grid = policy.grid();
        this.layout = grid == null || policy.gap() > 0 ? null : Layout.of(grid);
    }

    public Reading read(List<Standing> partitions, long now) {
        long quiet = partitions.stream().mapToLong(Standing::quiet).min().orElse(0);
        // When a quiet topic is filled, one partition comes first; the others get their time anew, or they would be
        // late.
        if (allIdle && quiet < policy.idle()) {
            wokeAt = now;
        }
        allIdle = quiet >= policy.idle();
        boolean waking = !allIdle && now - wokeAt < policy.idle();

        Standing holder = null;
        long slowest = Long.MAX_VALUE;
        long furthest = NONE;
        long furthestPlausible = NONE;
        for (Standing partition : partitions) {
            long newest = newestOf(partition, partitions, now);
            furthest = Math.max(furthest, newest);
            furthestPlausible = newest < now + FAR ? Math.max(furthestPlausible, newest) : furthestPlausible;
            if ((waking || partition.quiet() < policy.idle()) && newest < slowest) {
                slowest = newest;
                holder = partition;
            }
        }
        long newest = holder == null ? furthest : slowest;
        long followed = newest;
        if (newest >= now + FAR && furthestPlausible != NONE) {
            // A partition far in the future does not close the windows of the others while they rest.
            followed = furthestPlausible;
        }
        long watermark = watermarkBehind(followed);
        if (quiet >= policy.closeAfter()) {
            watermark = Math.max(watermark, closingAll(Math.max(followed, lastTime(partitions, now))));
        }
        return new Reading(watermark, newest, holder);
    }

    long watermarkBehind(long newest) {
        return newest == NONE ? NONE : newest - policy.disorder() - 1;
    }

    /** The first end of a window that this watermark leaves open, or {@link Newest#NONE} if there is no grid. */
    long nextEnd(long watermark) {
        return layout == null || watermark == NONE ? NONE : layout.nextEnd(watermark + 1);
    }

    /** What a partition believes, or a time that it doubts if it has since been quiet with nothing to say otherwise. */
    private long newestOf(Standing partition, List<Standing> all, long now) {
        Newest newest = partition.newest();
        for (int rank = 0; newest.doubted(rank) != NONE; rank++) {
            long time = newest.doubted(rank);
            boolean future = time > now + policy.disorder();
            if (partition.quiet() < (future && newest.believed() != NONE ? policy.idle() : patience())) {
                continue;
            }
            boolean onTheWallClock = !future && time > now - LEAP;
            boolean seconded = rank > 0 || newest.doubted(1) >= time - LEAP - usualStep(newest);
            boolean followed = seconded && (time < now + FAR || newest.believed() == NONE);
            if (onTheWallClock || followed || hasWitness(time, partition, all, now)) {
                return time;
            }
        }
        return newest.believed();
    }

    /** In sparse data every event is a leap, and one more of the same length is no surprise. */
    private static long usualStep(Newest newest) {
        return newest.doubted(3) == NONE
                ? 0
                : Math.min(newest.doubted(1) - newest.doubted(2), newest.doubted(2) - newest.doubted(3));
    }

    private long patience() {
        return Math.min(PATIENCE, policy.idle());
    }

    /** Whether some other event comes within hours of this time. */
    private static boolean hasWitness(long time, Standing doubter, List<Standing> all, long now) {
        for (Standing partition : all) {
            long witness = partition.newest().believed();
            if (!partition.name().equals(doubter.name()) && time < now + FAR) {
                witness = Math.max(witness, partition.newest().doubted(0));
            }
            if (witness != NONE && time - witness < FAR) {
                return true;
            }
        }
        return false;
    }

    /** The latest time of any event, doubted or not, but for those far in the future. */
    private static long lastTime(List<Standing> partitions, long now) {
        long last = NONE;
        for (Standing partition : partitions) {
            Newest newest = partition.newest();
            int rank = 0;
            while (newest.doubted(rank) >= now + FAR) {
                rank++;
            }
            long time = Math.max(newest.believed(), newest.doubted(rank));
            last = time < now + FAR ? Math.max(last, time) : last;
        }
        return last;
    }

    /** The least watermark that closes every window up to this time, so that later windows stay open. */
    private long closingAll(long time) {
        if (time == NONE) {
            return NONE;
        }
        return layout == null ? time + policy.gap() : Math.max(time + 1, layout.lastEnd(time)) - 1;
    }
}
