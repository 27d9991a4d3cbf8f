package dev.sash.app.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.model.Row;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a reader is left with who lets each row replace the one before it. */
final class Standing {
    private Standing() {}

    /** As sorted {@code key start end cells}, without pane and revision. Also checks that revisions count up. */
    static List<String> of(Job job, List<Row> rows) {
        List<String> values = job.columns().values();
        int pane = values.indexOf("pane");
        int rank = values.indexOf("rank");
        Map<String, String> standing = new HashMap<>();
        Map<String, Long> revisions = new HashMap<>();
        for (Row row : rows) {
            String identity = (rank < 0 ? row.key() : row.cells()[rank]) + " " + row.start() + " " + row.end();
            if (pane < 0) {
                assertThat(standing).as("rows without panes are final").doesNotContainKey(identity);
            } else if (row.cells()[pane + 1] instanceof Long revision) {
                long expected = revisions.getOrDefault(identity, -1L) + 1;
                // A rank is missing from the revisions of a ranking that was too short for it.
                assertThat(revision).as(identity).isBetween(expected, rank < 0 ? expected : Long.MAX_VALUE);
                revisions.put(identity, revision);
            }
            if (row.withdrawn()) {
                assertThat(standing.remove(identity))
                        .as("withdrawn %s", identity)
                        .isNotNull();
            } else {
                List<Object> cells = Arrays.asList(row.cells()).subList(0, pane < 0 ? values.size() : pane);
                standing.put(identity, row.key() + " " + row.start() + " " + row.end() + " " + cells);
            }
        }
        return standing.values().stream().sorted().toList();
    }
}
