package dev.sash.app.teach;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;

/** A change of a zone's clock, by {@code jump} milliseconds: forward if positive, else back. */
public record ClockChange(long time, long jump, String description) {
    /** The first {@code most} changes from {@code from} to {@code to}, both included. */
    public static List<ClockChange> between(ZoneId zone, long from, long to, int most) {
        List<ClockChange> changes = new ArrayList<>();
        ZoneOffsetTransition next = zone.getRules().nextTransition(Instant.ofEpochMilli(from - 1));
        while (next != null && next.getInstant().toEpochMilli() <= to && changes.size() < most) {
            changes.add(of(next));
            next = zone.getRules().nextTransition(next.getInstant());
        }
        return changes;
    }

    private static ClockChange of(ZoneOffsetTransition change) {
        long jump = change.getDuration().toMillis();
        return new ClockChange(
                change.getInstant().toEpochMilli(),
                jump,
                "clocks went " + (jump > 0 ? "forward " : "back ") + TimeLabels.length(Math.abs(jump)) + " on "
                        + change.getDateTimeBefore().toLocalDate() + ", from "
                        + change.getDateTimeBefore().toLocalTime() + " to "
                        + change.getDateTimeAfter().toLocalTime());
    }
}
