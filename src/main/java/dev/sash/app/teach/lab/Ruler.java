package dev.sash.app.teach.lab;

import dev.sash.app.teach.ClockChange;
import dev.sash.app.teach.TimeLabels;
import dev.sash.time.Amount;
import dev.sash.time.Grid;
import dev.sash.time.WindowDefinition;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A scale under the timeline. Its ticks are the boundaries of round windows in its zone. */
record Ruler(String name, List<Tick> ticks, List<Change> changes) {
    private static final int MOST_CHANGES = 12;
    private static final long DAY = 86_400_000;
    private static final List<Amount> ROUND = Stream.of(
                    "1ms 2ms 5ms 10ms 20ms 50ms 100ms 200ms 500ms 1s 2s 5s 10s 15s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h"
                            + " 6h 12h 1d 2d 1w 2w 1mo 1q 6mo 1y 2y 5y 10y 20y 50y 100y 500y 5000y")
            .flatMap(all -> Stream.of(all.split(" ")))
            .map(Amount::parse)
            .toList();

    /** The date is empty where the label is one, or the tick before has the same. */
    record Tick(long time, String label, String date) {}

    record Change(long time, String label, String description) {}

    static Ruler of(ZoneId zone, View view) {
        Amount step = roundAbove(view.span() / view.ticks());
        TimeLabels labels = new TimeLabels(zone, step.averageMillis() < 60_000);
        List<Tick> ticks = new ArrayList<>();
        LocalDate shown = null;
        for (long time : boundaries(step, zone, view)) {
            LocalDate date = labels.local(time).toLocalDate();
            ticks.add(
                    step.averageMillis() >= DAY
                            ? new Tick(time, date.toString(), "")
                            : new Tick(time, labels.timeOfDay(time), date.equals(shown) ? "" : date.toString()));
            shown = date;
        }
        List<Change> changes = ClockChange.between(zone, view.from(), view.to(), MOST_CHANGES + 1).stream()
                .map(change -> new Change(
                        change.time(),
                        "clocks " + (change.jump() > 0 ? "+" : "-") + TimeLabels.length(Math.abs(change.jump())),
                        "The " + change.description() + "."))
                .toList();
        return new Ruler(labels.zoneName(), ticks, changes.size() > MOST_CHANGES ? List.of() : changes);
    }

    /** Takes the local ruler's place when that would only repeat UTC. */
    static Ruler ofEpoch(View view) {
        List<Tick> ticks = of(ZoneOffset.UTC, view).ticks.stream()
                .map(tick -> new Tick(tick.time, TimeLabels.seconds(tick.time), ""))
                .toList();
        return new Ruler("Epoch seconds", ticks, List.of());
    }

    /** The first round amount that is at least this long. */
    static Amount roundAbove(long millis) {
        return ROUND.stream()
                .filter(amount -> amount.averageMillis() >= millis)
                .findFirst()
                .orElse(ROUND.get(ROUND.size() - 1));
    }

    private static List<Long> boundaries(Amount step, ZoneId zone, View view) {
        Grid grid = WindowDefinition.sliding(step, step).in(zone).starts();
        return Stream.iterate(grid.next(view.from() - 1), time -> time <= view.to(), grid::next)
                .toList();
    }
}
