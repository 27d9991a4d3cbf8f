package dev.sash.app.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RegexTest {
    private static final List<String> PIECES = List.of(
            ("a b a b c 1 é 😀 - ] } & , . . \\. \\- \\d \\D \\w \\W \\s \\S \\t \\b \\pL \\\\ ^ $ | | ( ( ( ) ) ) (?: (?P<n> (?i) * * + + ? ?"
                            + " {2} {0} {1,} {0,2} {,2} {02} { [ [^ [ab] [^a] [a-c] [-a] [a-] [^-] [\\w-] [\\d-a] [\\S] [^\\W1] [a&&b]"
                            + " [[:alpha:]] []a] [^]a] [a^] [\\]] [+--] [--a] [_-a]")
                    .split(" "));
    private static final List<String> LETTERS = List.of(
            "a", "a", "a", "b", "b", "c", "A", "1", " ", "-", "]", "&", ".", "^", "é", "😀", "\n", "\r", "\t", "\u000b",
            "\u0085");

    private static String some(List<String> parts, int most, Random random) {
        return random.ints(random.nextInt(most + 1), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining());
    }

    @Test
    void findsWhatRe2Finds() {
        Random random = new Random(1);
        int matches = 0;
        for (int round = 0; round < Integer.getInteger("sash.rounds", 20_000); round++) {
            Pattern pattern;
            try {
                pattern = Pattern.compile(some(PIECES, 8, random));
            } catch (PatternSyntaxException refused) {
                continue;
            }
            Regex regex = new Regex(pattern);
            for (int i = 0; i < 12; i++) {
                String text = some(LETTERS, 8, random);
                Matcher expected = pattern.matcher(text);
                boolean found = expected.find();

                assertThat(regex.find(text)).as("%s in '%s'", pattern, text).isEqualTo(found);
                for (int group = 0; found && group <= pattern.groupCount(); group++) {
                    assertThat(regex.group(group))
                            .as("%s in '%s'", pattern, text)
                            .isEqualTo(expected.group(group));
                }
                matches += found ? 1 : 0;
            }
        }
        assertThat(matches).isGreaterThan(10_000);
    }

    /** Backtracking alone would take years. */
    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aPatternThatBacktracksStillGivesItsAnswer() {
        Regex regex = new Regex(Pattern.compile("a*".repeat(20) + "c|(b)"));

        assertThat(regex.find("a".repeat(500))).isFalse();
        assertThat(regex.find("a".repeat(500) + "b")).isTrue();
        assertThat(regex.group(1)).isEqualTo("b");
    }
}
