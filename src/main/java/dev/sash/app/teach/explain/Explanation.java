package dev.sash.app.teach.explain;

import dev.sash.time.Bounds;
import java.util.List;

/**
 * Why one instant lies in its windows.
 *
 * @param windows by start, then end; empty in a gap between windows
 * @param around the windows just before and after those, which the instant is not in
 * @param units what the numbers of the arithmetic count
 * @param notes what might surprise, a sentence or two each
 */
public record Explanation(
        long at,
        String headline,
        List<Bounds> windows,
        List<Bounds> around,
        String units,
        List<Line> arithmetic,
        List<String> notes) {

    /** {@code remainder} = {@code (t - offset) mod slide} = {@code (1547718199 - 0) mod 5 = 4}. */
    public record Line(String name, String rule, String numbers) {}
}
