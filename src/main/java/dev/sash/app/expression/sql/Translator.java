package dev.sash.app.expression.sql;

import dev.sash.app.display.Suggestions;
import dev.sash.app.expression.Expression;
import dev.sash.app.expression.Expression.Aggregate;
import dev.sash.app.expression.Expression.Literal;
import dev.sash.app.expression.Operation;
import dev.sash.app.expression.Type;
import dev.sash.app.model.UsageException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import org.jspecify.annotations.Nullable;

/** Makes an {@link Expression} of the syntax tree of an {@link Outline}. What it does not know, it refuses. */
final class Translator {
    static final String TOO_DEEP = "The limit is " + TypeChecker.MOST_DEPTH
            + " operations inside each other, with computed fields written out.";

    private final SqlText source;
    private final List<Token> tokens;
    private final TypeChecker checker;
    private final Scope scope;
    private int depth;

    private Translator(SqlText source, List<Token> tokens, TypeChecker checker, Scope scope) {
        this.source = source;
        this.tokens = tokens;
        this.checker = checker;
        this.scope = scope;
    }

    static Expression translate(SqlText source, List<Token> tokens, Scope scope, Type wanted) {
        TypeChecker checker = new TypeChecker(source, tokens.get(0), scope.times());
        Expression result = new Translator(source, tokens, checker, scope).of(Outline.parse(source, tokens));
        return checker.require(result, wanted);
    }

    Scope scope() {
        return scope;
    }

    /** Of the other kind of scope: that of an aggregate's arguments. */
    Translator forRecords() {
        return new Translator(source, tokens, checker, Scope.ofRecord(scope.computed(), scope.times()));
    }

    Expression of(@Nullable Object node) {
        if (++depth > TypeChecker.MOST_DEPTH + Outline.MOST_NESTING) {
            throw source.error(tokens.get(0), TOO_DEEP);
        }
        Expression result = operand(node);
        depth--;
        return result;
    }

    /** The token that a name or literal of the outline stands for. */
    @Nullable
    Token tokenOf(@Nullable Object node) {
        String image = node instanceof Column column
                ? column.getColumnName()
                : node instanceof Function function
                        ? function.getName()
                        : node instanceof AnalyticExpression filtered ? filtered.getName() : "";
        String index = node instanceof StringValue literal ? literal.getValue() : image.replaceFirst("^n", "");
        return index.matches("\\d+") ? tokens.get(Integer.parseInt(index)) : null;
    }

    private Expression operand(@Nullable Object node) {
        Token token = tokenOf(node);
        if (token != null) {
            return checker.placed(token, leaf(node, token));
        }
        if (node instanceof ExpressionList<?> brackets && brackets.size() == 1) {
            return of(brackets.get(0));
        }
        if (node instanceof SignedExpression signed) {
            return signed(signed.getSign() == '-', of(signed.getExpression()));
        }
        if (node instanceof CaseExpression choice) {
            return choice(choice);
        }
        return node instanceof TrimFunction trim ? trim(trim) : predicate(node);
    }

    private Expression leaf(@Nullable Object node, Token token) {
        Functions functions = new Functions(this, checker, source, token);
        if (node instanceof Function call) {
            List<?> arguments = call.getParameters() == null ? List.of() : call.getParameters();
            return allowed(functions.call(arguments, call.isDistinct(), null), token);
        }
        if (node instanceof AnalyticExpression call) {
            List<?> arguments = Arrays.asList(call.getExpression(), call.getOffset(), call.getDefaultValue()).stream()
                    .filter(Objects::nonNull)
                    .toList();
            return allowed(functions.call(arguments, call.isDistinct(), call.getFilterExpression()), token);
        }
        return node instanceof Column ? name(token) : literal(token);
    }

    private Expression allowed(Expression call, Token token) {
        if (call instanceof Aggregate && scope.columns() == null) {
            throw source.error(
                    token,
                    token.text()
                            + " is an aggregate of a window's records, but here the value of one record is needed.");
        }
        return call;
    }

    private Expression name(Token token) {
        Expression known = scope.get(token.text());
        if (known != null) {
            // A copy, so that each use of the name has a place of its own.
            return known instanceof Expression.Named named ? new Expression.Named(named.name(), named.body()) : known;
        }
        Map<String, Expression> columns = Objects.requireNonNull(scope.columns());
        String name = source.textOf(token);
        throw source.error(
                token,
                "'" + token.text() + "' is no column of a row."
                        + Suggestions.didYouMean(token.text(), columns.keySet())
                        + (token.is("count")
                                ? " The number of records is count(*)."
                                : " A field has to stand in an aggregate, such as sum(" + name + ") or last(" + name
                                        + ").")
                        + " The columns here are " + String.join(", ", columns.keySet()) + ".");
    }

    private Literal literal(Token token) {
        if (token.kind() != Token.Kind.NUMBER) {
            return new Literal(token.is("null") ? null : token.is("true", "false") ? token.is("true") : token.text());
        }
        BigDecimal number = new Literal(token.text()).asNumber();
        if (number == null) {
            throw source.error(
                    token, "This is no number, or it is too long. A name that starts with a digit needs \"quotes\".");
        }
        return new Literal(number);
    }

    private Expression signed(boolean minus, Expression value) {
        if (value instanceof Literal literal && literal.value() instanceof BigDecimal number) {
            return checker.placed(checker.placeOf(value), new Literal(minus ? number.negate() : number));
        }
        return checker.call(minus ? Operation.SUBTRACT : Operation.ADD, Expression.number(0), value);
    }

    private Expression choice(CaseExpression choice) {
        Expression subject = choice.getSwitchExpression() == null ? null : of(choice.getSwitchExpression());
        List<Expression> arguments = new ArrayList<>();
        for (WhenClause branch : choice.getWhenClauses()) {
            Expression when = of(branch.getWhenExpression());
            arguments.add(subject == null ? when : checker.call(Operation.EQUAL, subject, when));
            arguments.add(of(branch.getThenExpression()));
        }
        arguments.add(choice.getElseExpression() == null ? Literal.NULL : of(choice.getElseExpression()));
        return checker.call(Operation.CASE, arguments);
    }

    private Expression trim(TrimFunction trim) {
        Operation ends = trim.getTrimSpecification() == TrimFunction.TrimSpecification.LEADING
                ? Operation.LTRIM
                : trim.getTrimSpecification() == TrimFunction.TrimSpecification.TRAILING
                        ? Operation.RTRIM
                        : Operation.BTRIM;
        Expression first = trim.getExpression() == null ? new Literal(" ") : of(trim.getExpression());
        if (trim.getFromExpression() == null) {
            return trim.getExpression() == null ? of(null) : checker.call(ends, first, new Literal(" "));
        }
        Expression second = of(trim.getFromExpression());
        return trim.isUsingFromKeyword() ? checker.call(ends, second, first) : checker.call(ends, first, second);
    }

    private Expression predicate(@Nullable Object node) {
        if (node instanceof NotExpression not) {
            return not(true, of(not.getExpression()));
        }
        if (node instanceof IsNullExpression test) {
            return not(test.isNot(), checker.call(Operation.IS_NULL, of(test.getLeftExpression())));
        }
        if (node instanceof IsBooleanExpression test) {
            Expression value = not(!test.isTrue(), checker.require(of(test.getLeftExpression()), Type.BOOLEAN));
            return not(test.isNot(), checker.call(Operation.COALESCE, value, Literal.FALSE));
        }
        if (node instanceof Between range) {
            Expression value = of(range.getLeftExpression());
            Expression from = checker.call(Operation.AT_LEAST, value, of(range.getBetweenExpressionStart()));
            Expression to = checker.call(Operation.AT_MOST, value, of(range.getBetweenExpressionEnd()));
            return not(range.isNot(), checker.call(Operation.AND, from, to));
        }
        if (node instanceof InExpression in
                && in.getRightExpression() instanceof ExpressionList<?> list
                && !list.isEmpty()) {
            List<Expression> arguments = new ArrayList<>(List.of(of(in.getLeftExpression())));
            list.forEach(item -> arguments.add(of(item)));
            return not(in.isNot(), checker.call(Operation.IN, arguments));
        }
        if (node instanceof LikeExpression like) {
            return like(like);
        }
        if (node instanceof IsDistinctExpression test) {
            return not(test.isNot(), distinct(of(test.getLeftExpression()), of(test.getRightExpression())));
        }
        if (node instanceof BinaryExpression binary) {
            return operator(binary);
        }
        throw unknown(node);
    }

    private Expression not(boolean negated, Expression condition) {
        return negated ? checker.call(Operation.NOT, condition) : condition;
    }

    private Expression like(LikeExpression like) {
        List<Expression> arguments =
                new ArrayList<>(List.of(of(like.getLeftExpression()), of(like.getRightExpression())));
        if (like.getEscape() != null) {
            arguments.add(of(like.getEscape()));
        }
        return not(like.isNot(), checker.call(Operation.LIKE, arguments));
    }

    private Expression distinct(Expression a, Expression b) {
        return checker.call(
                Operation.COALESCE,
                checker.call(Operation.NOT_EQUAL, a, b),
                checker.call(Operation.NOT_EQUAL, Operation.IS_NULL.of(a), Operation.IS_NULL.of(b)));
    }

    private Expression operator(BinaryExpression binary) {
        String symbol = binary.getStringExpression().replace("!=", "<>");
        Operation operation = Arrays.stream(Operation.values())
                .filter(known -> symbol.equalsIgnoreCase(known.symbol()))
                .findAny()
                .orElseThrow(() -> unknown(binary));
        Deque<Expression> arguments = new ArrayDeque<>();
        Object left = binary;
        // A row of conditions is one operation, so that its length is not limited by depth.
        do {
            arguments.addFirst(of(((BinaryExpression) left).getRightExpression()));
            left = ((BinaryExpression) left).getLeftExpression();
        } while ((operation == Operation.AND || operation == Operation.OR)
                && binary.getClass().isInstance(left));
        arguments.addFirst(of(left));
        return checker.call(operation, List.copyOf(arguments));
    }

    private UsageException unknown(@Nullable Object node) {
        Token place = node instanceof ExpressionList<?> list && !list.isEmpty()
                ? checker.placeOf(of(list.get(0)))
                : node instanceof InExpression in ? checker.placeOf(of(in.getLeftExpression())) : tokens.get(0);
        return source.error(
                place,
                node instanceof InExpression
                        ? "'in' takes a list in brackets, as in status in (404, 503)."
                        : "One value is needed here.");
    }
}
