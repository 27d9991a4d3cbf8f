package dev.sash.app.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.column.Dictionary;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistinctLogTest {
    private static final int GROUPS = 40;
    private static final int ROWS = 500;

    @Test
    void eachGroupCountsItsOwnTextsAcrossDictionariesAndHandOvers() {
        Random random = new Random(1);
        DistinctLog log = new DistinctLog();
        Statistic[] byGroup = Stream.generate(Distinct::new).limit(GROUPS).toArray(Statistic[]::new);
        List<Set<String>> expected =
                Stream.<Set<String>>generate(HashSet::new).limit(GROUPS).toList();
        Dictionary dictionary = null;
        for (int batch = 0; batch < 60; batch++) {
            if (batch % 7 == 0) {
                // The same ids now stand for other texts, and some texts have two ids.
                dictionary = new Dictionary();
                for (int id = 0; id < 300; id++) {
                    dictionary.add("é".repeat(random.nextInt(6)) + random.nextInt(400));
                }
            }
            TextColumn texts = new TextColumn(random.ints(ROWS, 0, 301).toArray(), dictionary);
            Selection rows = Selection.first(ROWS).where(row -> random.nextInt(4) > 0);
            int[] groups = random.ints(rows.size(), 0, 1 + batch % GROUPS).toArray();
            for (int i = 0; i < groups.length; i++) {
                if (!texts.isMissing(rows.rows()[i])) {
                    expected.get(groups[i]).add(texts.get(rows.rows()[i]));
                }
            }
            log.add(texts, rows, groups, byGroup);
            if (batch % 5 == 0) {
                log.handOver(byGroup);
            }
        }
        log.handOver(byGroup);

        assertThat(Arrays.stream(byGroup).map(distinct -> (int) ((Distinct) distinct).count()))
                .containsExactlyElementsOf(expected.stream().map(Set::size).toList());
    }

    @Test
    void aGroupIdThatIsUsedAgainStartsEmpty() {
        Dictionary dictionary = new Dictionary();
        TextColumn texts = new TextColumn(new int[] {dictionary.add("a")}, dictionary);
        DistinctLog log = new DistinctLog();
        for (int use = 0; use < 2; use++) {
            Distinct distinct = new Distinct();
            Statistic[] byGroup = {distinct};
            log.add(texts, Selection.first(1), new int[1], byGroup);
            log.handOver(byGroup);

            assertThat(distinct.count()).isEqualTo(1);
        }
    }
}
