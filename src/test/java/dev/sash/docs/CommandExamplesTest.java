package dev.sash.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In a {@code console} block, each {@code $ ./sash} line is run, and the lines under it must be among what it prints,
 * in that order; {@code ...} stands for any text. In an {@code sh} block, each call's flags must be known ones.
 */
class CommandExamplesTest {
    private static final String PROMPT = "$ ";
    private static final Set<String> WRITES = Set.of("--to", "--rejects", "--alerts", "--chart");
    private static final Pattern CALL = Pattern.compile("(?:^|\\| *)(?:\\./)?sash (.*)|sash\\.jar ([a-z].*)");

    @TempDir
    Path scratch;

    static List<Example> sessions() throws IOException {
        return Example.in("console");
    }

    static List<Example> scripts() throws IOException {
        return Example.in("sh");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sessions")
    void printsWhatIsShown(Example session) {
        List<String> lines = session.lines();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).startsWith(PROMPT + "./sash ")) {
                List<String> shown = lines.subList(i + 1, lines.size()).stream()
                        .takeWhile(line -> !line.startsWith(PROMPT))
                        .toList();
                check(session + " " + lines.get(i), Example.words(lines.get(i).substring(PROMPT.length())), shown);
            }
        }
    }

    private void check(String where, List<String> words, List<String> shown) {
        List<String> args = new ArrayList<>(words.subList(1, words.size()));
        for (int i = 1; i < args.size(); i++) {
            if (WRITES.contains(args.get(i - 1))) {
                args.set(i, scratch.resolve(args.get(i)).toString());
            }
        }
        Cli run = Cli.of("").with(args).onTerminal().run();
        List<String> out = plain(run.out());
        List<String> err = plain(run.err());
        String printed = where + " printed:\n" + run.err() + run.out();
        if (run.exitCode() != 0 && run.exitCode() != 3) {
            String message = err.get(err.size() - 1);
            assertThat(shown)
                    .as(printed)
                    .anyMatch(line -> pattern(line).matcher(message).matches());
        }
        // The two streams are checked apart, since a terminal mixes them as they come.
        for (String line : shown) {
            if (!line.isBlank() && !line.strip().equals("...")) {
                assertThat(skipPast(line, out) || skipPast(line, err))
                        .as("%s%nand not, in its place:%n%s", printed, line)
                        .isTrue();
            }
        }
    }

    private List<String> plain(String printed) {
        return printed.replace(scratch + "/", "")
                .replaceAll("\u001b\\[[0-9;]*m", "")
                .lines()
                .map(CommandExamplesTest::squeezed)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String squeezed(String line) {
        return line.strip().replaceAll(" +", " ");
    }

    private static Pattern pattern(String shown) {
        return Pattern.compile(Pattern.quote(squeezed(shown)).replace("...", "\\E.*\\Q"));
    }

    private static boolean skipPast(String shown, List<String> left) {
        Pattern pattern = pattern(shown);
        for (int i = 0; i < left.size(); i++) {
            if (pattern.matcher(left.get(i)).matches()) {
                left.subList(0, i + 1).clear();
                return true;
            }
        }
        return false;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scripts")
    void usesKnownFlags(Example script) {
        script.lines().stream()
                // With -c, Flink runs a lesson, which takes no flags.
                .filter(line -> !line.contains(" -c "))
                .flatMap(line -> CALL.matcher(line.strip()).results())
                .map(call -> Example.words(call.group(call.group(1) == null ? 2 : 1)))
                .forEach(args -> assertThat(Cli.complaintAbout(args))
                        .as("%s %s", script, args)
                        .isEmpty());
    }
}
