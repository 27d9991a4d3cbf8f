package dev.sash.time;

/** A window in epoch milliseconds: {@code start} is inside it and {@code end} is not. */
public record Bounds(long start, long end) {
    public boolean contains(long time) {
        return start <= time && time < end;
    }
}
