package dev.sash.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A fenced block in the README, the manual or a lesson.
 *
 * @param where the file and line
 */
record Example(String where, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^(<!-- not \\w+ -->\\s*)?^( *)```(\\w*)\n(.*?)^ *```$");
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");

    /** The blocks in this language, but for those under a comment such as {@code <!-- not compiled -->}. */
    static List<Example> in(String language) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Path page : pages()) {
            String text = Files.readString(page);
            for (MatchResult block : BLOCK.matcher(text).results().toList()) {
                if (block.group(1) == null && block.group(3).equals(language)) {
                    long line = text.substring(0, block.start(4)).lines().count();
                    examples.add(
                            new Example(page + ":" + line, block.group(4).replaceAll("(?m)^" + block.group(2), "")));
                }
            }
        }
        return examples;
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(Path.of(""));
                Stream<Path> docs = Files.walk(Path.of("docs"));
                Stream<Path> jobs = Files.walk(Path.of("jobs"))) {
            return Stream.concat(top, Stream.concat(docs, jobs))
                    .filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    /** With each line that ends in a backslash joined to the next. */
    List<String> lines() {
        return text.replace("\\\n", " ").lines().toList();
    }

    /** A command's words as a shell splits them, up to a comment, a pipe or a redirection. */
    static List<String> words(String command) {
        return WORD.matcher(command)
                .results()
                .map(MatchResult::group)
                .takeWhile(word -> !word.matches("[#|&;<>].*|2>.*"))
                .map(word -> word.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
                .toList();
    }

    @Override
    public String toString() {
        return where;
    }
}
