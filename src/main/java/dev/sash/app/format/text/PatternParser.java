package dev.sash.app.format.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sash.app.expression.Regex;
import dev.sash.app.format.record.Cell;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.Utf8;
import dev.sash.app.model.Setting;
import dev.sash.app.model.UsageException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lines whose fields are the named groups of a regular expression. */
public final class PatternParser extends LogParser {
    private final Pattern pattern;
    private final Regex regex;
    private final int[] groups;
    private final List<String> names;
    private final @Nullable Cell[] cells;

    public PatternParser(String regex, Fields fields) {
        this(compile(regex), fields);
    }

    private PatternParser(Pattern pattern, Fields fields) {
        this.pattern = pattern;
        this.regex = new Regex(pattern);
        this.groups = pattern.namedGroups().values().stream()
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        this.names = pattern.namedGroups().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
        if (names.isEmpty()) {
            throw new UsageException(Setting.PATTERN + " '" + pattern
                    + "' has no named group. Each field is one, such as (?<level>\\w+)");
        }
        this.cells = cellsOf(names, fields, Setting.PATTERN.label());
    }

    private static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new UsageException(
                    Setting.PATTERN + " '" + regex
                            + "' is not a regular expression in RE2's syntax, which has no look-around"
                            + " and no back references: " + e.getDescription() + " at '" + e.getPattern() + "'",
                    e);
        }
    }

    @Override
    public boolean parse(byte[] bytes, int from, int to) throws UnreadableException {
        String line = Utf8.decode(bytes, from, to);
        if (line.isBlank()) {
            return false;
        }
        if (!regex.find(line)) {
            throw new UnreadableException(UnreadableException.quote(line) + " does not match " + Setting.PATTERN);
        }
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] != null) {
                String value = regex.group(groups[i]);
                cells[i].set(value == null ? "" : value, Cell.Kind.TEXT);
            }
        }
        return true;
    }

    @Override
    public List<String> names(String record) {
        return names;
    }

    @Override
    LogParser filling(Fields others) {
        return new PatternParser(pattern, others);
    }
}
