package dev.sash.app.expression;

import dev.sash.app.model.FieldNames;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A small table of texts by key. It travels with the job as one string, which is much quicker than an object per cell. */
public final class LookupTable implements Serializable {
    private static final long serialVersionUID = 1L;

    /**
     * How the table's file was written.
     *
     * @param hasHeader whether the names are those of a header, or else of JSON
     * @param jsonNumbers the columns that hold a JSON number
     */
    public record Syntax(boolean hasHeader, boolean hasSemicolons, Set<String> jsonNumbers) implements Serializable {}

    private final String name;
    private final List<String> columns;
    private final Syntax syntax;
    private final String text;

    /** Where each cell ends in the text, row by row. A row starts with its key. */
    private final int[] ends;

    private transient @Nullable Map<String, Integer> firstCellByKey;

    /**
     * Takes the cells of each key in the order of the columns. A list that is shorter lacks the last ones.
     *
     * @param name for the summary
     */
    public LookupTable(String name, List<String> columns, Syntax syntax, Map<String, List<String>> rows) {
        this.syntax = syntax;
        this.name = name;
        this.columns = List.copyOf(columns);
        this.ends = new int[rows.size() * (columns.size() + 1)];
        StringBuilder all = new StringBuilder();
        int cell = 0;
        for (Map.Entry<String, List<String>> row : rows.entrySet()) {
            ends[cell++] = all.append(row.getKey()).length();
            for (int i = 0; i < columns.size(); i++) {
                ends[cell++] = all.append(
                                i < row.getValue().size() ? row.getValue().get(i) : "")
                        .length();
            }
        }
        this.text = all.toString();
    }

    public String name() {
        return name;
    }

    /** Without the key's. */
    public List<String> columns() {
        return columns;
    }

    public boolean hasSemicolons() {
        return syntax.hasSemicolons;
    }

    public boolean hasJsonNumbers(String column) {
        return syntax.jsonNumbers.contains(column);
    }

    /** The number of rows. */
    public int size() {
        return ends.length / (columns.size() + 1);
    }

    /** The cells of the {@link #columns}. */
    public List<String> row(int index) {
        int first = index * (columns.size() + 1) + 1;
        return IntStream.range(first, first + columns.size())
                .mapToObj(this::cell)
                .toList();
    }

    /** Whether a field's name finds this column. Only JSON tells letter cases apart. */
    boolean finds(String field, String column) {
        return syntax.hasHeader ? FieldNames.loosely(field).equals(FieldNames.loosely(column)) : field.equals(column);
    }

    /** The cell, which may be empty, or null if the key is not in the table. A null column is the key's own. */
    public synchronized @Nullable String get(String key, @Nullable String column) {
        if (firstCellByKey == null) {
            firstCellByKey = new HashMap<>();
            for (int cell = 0; cell < ends.length; cell += columns.size() + 1) {
                firstCellByKey.put(cell(cell), cell);
            }
        }
        Integer first = firstCellByKey.get(key);
        return first == null ? null : cell(column == null ? first : first + 1 + columns.indexOf(column));
    }

    private String cell(int index) {
        return text.substring(index == 0 ? 0 : ends[index - 1], ends[index]);
    }
}
