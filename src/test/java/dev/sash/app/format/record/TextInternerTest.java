package dev.sash.app.format.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextInternerTest {
    private final TextInterner interner = new TextInterner("field");

    @Test
    void textsThatDifferInOneByteOrTheirLengthGetIdsOfTheirOwn() {
        List<String> texts = new ArrayList<>();
        for (int length = 1; length <= 40; length++) {
            texts.add("a".repeat(length));
            for (int at = 0; at < length; at++) {
                texts.add("a".repeat(at) + "b" + "a".repeat(length - at - 1));
            }
        }

        TextColumn first = intern(texts, false);

        assertThat(textsOf(first)).isEqualTo(texts);
        assertThat(intern(texts, false).ids()).isEqualTo(first.ids());
    }

    @Test
    void aMissingValueIsATextAsAKey() {
        List<String> texts = List.of("NA", "", "x");

        assertThat(textsOf(intern(texts, false))).containsExactly("NA", null, "x");
        assertThat(textsOf(intern(texts, true))).containsExactly(null, null, "x");
    }

    @Test
    void anEarlierColumnKeepsItsTextsWhenTheDictionaryIsRenewed() {
        Random random = new Random(3);
        List<List<String>> batches = IntStream.range(0, 20)
                .mapToObj(batch -> random.ints(Selection.MOST_ROWS, 0, 1_000_000)
                        .mapToObj(number -> "order-".repeat(number % 5) + number)
                        .toList())
                .toList();

        List<TextColumn> columns =
                batches.stream().map(texts -> intern(texts, false)).toList();

        assertThat(columns.get(19).dictionary()).isNotSameAs(columns.get(0).dictionary());
        assertThat(columns.stream().map(TextInternerTest::textsOf)).isEqualTo(batches);
    }

    private TextColumn intern(List<String> texts, boolean asValues) {
        CellBatch cells = new CellBatch(1);
        texts.forEach(text -> cells.copy(0, cells.addRow(0, 0), text));
        return interner.intern(cells, 0, Selection.first(texts.size()), asValues);
    }

    private static List<String> textsOf(TextColumn column) {
        return IntStream.range(0, column.ids().length).mapToObj(column::get).toList();
    }
}
