package dev.sash.app.expression.sql;

import dev.sash.app.expression.ComputedFields;
import dev.sash.app.expression.Expression;
import dev.sash.app.expression.Expression.Aggregate;
import dev.sash.app.expression.Expression.Named;
import dev.sash.app.expression.InputTimes;
import dev.sash.app.expression.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Parses the flags that hold SQL. Each method takes the label by which messages name the flag, and throws a {@code
 * UsageException} that marks the place of a mistake.
 */
public final class Sql {
    private Sql() {}

    public static Expression condition(String label, String text, Scope scope) {
        SqlText source = new SqlText(label, text);
        return Translator.translate(source, Lexer.tokens(source), scope, Type.BOOLEAN);
    }

    /** Lines for a message that mark where a text that was parsed names the field, or nothing. */
    public static String placeOf(String field, String text) {
        SqlText source = new SqlText("", text);
        List<Token> tokens = Lexer.tokens(source);
        return IntStream.range(0, tokens.size() - 1)
                .filter(i -> tokens.get(i).isName() && tokens.get(i).text().equals(field))
                .filter(i -> !tokens.get(i + 1).is("(")
                        && (i == 0 || !tokens.get(i - 1).is("as")))
                .mapToObj(i -> (mayBeText(tokens, i) ? " If it is a text, put it in 'single quotes'." : "")
                        + source.marked(tokens.get(i)))
                .findFirst()
                .orElse("");
    }

    /** As in {@code status = paid}. */
    private static boolean mayBeText(List<Token> tokens, int name) {
        return name > 0
                && Stream.of("=", "<>", "!=", "like").anyMatch(tokens.get(name - 1)::is)
                && Stream.of("+", "-", "*", "/", "%").noneMatch(tokens.get(name + 1)::is);
    }

    /** Reads definitions such as {@code revenue = price * qty}. Each sees the earlier ones. */
    public static ComputedFields definitions(
            String label, List<String> texts, ComputedFields earlier, InputTimes times) {
        ComputedFields computed = earlier;
        for (String text : texts) {
            SqlText source = new SqlText(label, text);
            List<Token> tokens = Lexer.tokens(source);
            Token name = tokens.get(0);
            if (!name.isName() || !tokens.get(1).is("=")) {
                throw source.error(
                        name.isName() ? tokens.get(1) : name,
                        "Start with a name and =, as in 'revenue = price * qty'.");
            }
            List<Token> body = tokens.subList(2, tokens.size());
            computed = computed.with(new Named(
                    name.text(), Translator.translate(source, body, Scope.ofRecord(computed, times), Type.UNTYPED)));
        }
        return computed;
    }

    /**
     * Reads a list of columns. Each sees the earlier ones. The bare name of a column that rows have anyway, such as a
     * key, adds nothing.
     */
    public static List<Named> columns(String label, String text, Scope given) {
        SqlText source = new SqlText(label, text);
        List<Token> tokens = Lexer.tokens(source);
        List<Named> columns = new ArrayList<>();
        Scope scope = given;
        int depth = 0;
        int start = 0;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (i < tokens.size() - 1 && !(depth <= 0 && token.is(","))) {
                continue;
            }
            List<Token> item = tokens.subList(start, i + 1);
            start = i + 1;
            if (item.size() == 2
                    && item.get(0).isName()
                    && given.get(item.get(0).text()) != null) {
                continue;
            }
            Named column = column(source, item, scope);
            columns.add(column);
            scope = scope.with(column);
        }
        if (columns.isEmpty()) {
            throw source.error(tokens.get(0), "Rows have this column anyway. Add an aggregate, such as count(*).");
        }
        return columns;
    }

    /** Empty unless it is a bare aggregate. */
    private static String ownName(Expression value) {
        if (value instanceof Named named && named.body() instanceof Aggregate) {
            return named.name();
        }
        return value instanceof Aggregate bare ? bare.shortForm("_") : "";
    }

    /** @param item ends with the token after the column */
    private static Named column(SqlText source, List<Token> item, Scope scope) {
        int last = item.size() - 2;
        boolean named = last >= 1 && item.get(last).isName();
        boolean withAs = named && item.get(last - 1).is("as");
        // SQL may leave out the 'as', as in count(*) n.
        boolean aliased = withAs
                || (named
                        && item.get(last - 1).is(")")
                        && !item.get(last).is("end", "as", "and", "or", "is", "filter"));
        int end = withAs ? last - 1 : aliased ? last : last + 1;
        List<Token> body = Stream.concat(
                        item.stream().limit(end), Stream.of(item.get(end).asEnd()))
                .toList();
        Expression value = Translator.translate(source, body, scope, Type.UNTYPED);
        String name = aliased ? item.get(last).text() : ownName(value);
        if (name.isEmpty()) {
            throw source.error(item.get(end).asEnd(), "This column needs a name: add 'as' and a name.");
        }
        if (scope.columns() != null && scope.columns().containsKey(name)) {
            throw source.error(item.get(aliased ? last : 0), "There is a column '" + name + "' already.");
        }
        return new Named(name, value);
    }
}
