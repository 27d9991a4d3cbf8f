package dev.sash.app.expression;

import static dev.sash.app.expression.Type.BOOLEAN;
import static dev.sash.app.expression.Type.NUMBER;
import static dev.sash.app.expression.Type.TEXT;
import static dev.sash.app.expression.Type.TIME;
import static dev.sash.app.expression.Type.UNTYPED;

import dev.sash.app.expression.Expression.Call;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every operator and function. Saved state is checked against their spelling, so it must not change. */
public enum Operation {
    ADD("+", NUMBER),
    SUBTRACT("-", NUMBER),
    MULTIPLY("*", NUMBER),
    DIVIDE("/", NUMBER),
    MOD("%", NUMBER),
    CONCAT("||", UNTYPED),
    EQUAL("=", BOOLEAN),
    NOT_EQUAL("<>", BOOLEAN),
    LESS("<", BOOLEAN),
    AT_MOST("<=", BOOLEAN),
    MORE(">", BOOLEAN),
    AT_LEAST(">=", BOOLEAN),
    /** Of any number of conditions, as is {@link #OR}. */
    AND("and", BOOLEAN),
    OR("or", BOOLEAN),
    NOT(BOOLEAN),
    /** The value, then the list. */
    IN(BOOLEAN),
    /** The text, the pattern, and perhaps the escape character. */
    LIKE(BOOLEAN),
    IS_NULL(BOOLEAN),
    /** Pairs of a condition and a value, then the value of {@code else}. */
    CASE(null),
    COALESCE(null),
    NULLIF(null),
    LEAST(null),
    GREATEST(null),
    TO_NUMBER(NUMBER),
    TO_INTEGER(NUMBER),
    TO_TEXT(TEXT),
    TO_BOOLEAN(BOOLEAN),
    TO_TIME(TIME),
    TO_DATE(UNTYPED),
    /** A value as text that is no number, though a later use may still read it as one. */
    AS_TEXT(UNTYPED),
    /** Null for what is no number, and for a code such as 007. */
    NUMBER_IF_ANY(NUMBER),
    TIME_IF_ANY(TIME),
    ABS(NUMBER),
    ROUND(NUMBER),
    FLOOR(NUMBER),
    CEIL(NUMBER),
    LOWER(UNTYPED),
    UPPER(UNTYPED),
    /** The text, and the characters to take from its start. */
    LTRIM(UNTYPED),
    RTRIM(UNTYPED),
    BTRIM(UNTYPED),
    CHAR_LENGTH(NUMBER),
    SUBSTRING(UNTYPED),
    REPLACE(UNTYPED),
    SPLIT_INDEX(UNTYPED),
    REGEXP(BOOLEAN),
    REGEXP_EXTRACT(UNTYPED),
    /** The name of a {@link TimeUnit}, then two times. */
    TIMESTAMPDIFF(NUMBER),
    /** The name of a {@link TimeUnit}, then a time. */
    EXTRACT(NUMBER),
    /** A time as a number, with its finer digits after the point. */
    EPOCH_MILLIS(NUMBER);

    private final @Nullable String symbol;
    private final @Nullable Type result;

    Operation(String symbol, Type result) {
        this.symbol = symbol;
        this.result = result;
    }

    /** @param result null if it gives one of its arguments */
    Operation(@Nullable Type result) {
        this.symbol = null;
        this.result = result;
    }

    public Call of(Expression... arguments) {
        return new Call(this, List.of(arguments));
    }

    /** What stands between the arguments, if this is an operator. */
    public @Nullable String symbol() {
        return symbol;
    }

    /** As which type an argument is read; {@code UNTYPED} if any will do. */
    public Type parameter(int index, List<Expression> arguments) {
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, ABS, ROUND, FLOOR, CEIL -> NUMBER;
            case AND, OR, NOT -> BOOLEAN;
            case CASE -> index % 2 == 0 && index < arguments.size() - 1 ? BOOLEAN : UNTYPED;
            case EQUAL, NOT_EQUAL, LESS, AT_MOST, MORE, AT_LEAST, NULLIF, LEAST, GREATEST -> Type.toCompare(arguments);
            case IN -> Type.toCompare(List.of(arguments.get(0), arguments.get(index)));
            case TO_NUMBER, TO_INTEGER -> arguments.get(0).type() == BOOLEAN ? UNTYPED : NUMBER;
            case TO_TIME, TO_DATE, TIME_IF_ANY, EPOCH_MILLIS -> TIME;
            case TIMESTAMPDIFF, EXTRACT -> index == 0 ? TEXT : TIME;
            case SUBSTRING -> index == 0 ? TEXT : NUMBER;
            case SPLIT_INDEX, REGEXP_EXTRACT -> index < 2 ? TEXT : NUMBER;
            case CONCAT, LIKE, LOWER, UPPER, LTRIM, RTRIM, BTRIM, CHAR_LENGTH, REPLACE, REGEXP, TO_TEXT, AS_TEXT ->
                TEXT;
            case IS_NULL, COALESCE, TO_BOOLEAN, NUMBER_IF_ANY -> UNTYPED;
        };
    }

    /** Whether it tests which of two values is the less. */
    public boolean orders() {
        return this == LESS || this == AT_MOST || this == MORE || this == AT_LEAST;
    }

    /** Whether it gives one of its arguments as it is. */
    public boolean picksAnArgument() {
        return result == null;
    }

    Type result(List<Expression> arguments) {
        if (result != null) {
            return result;
        }
        return switch (this) {
            case NULLIF -> arguments.get(0).type();
            case LEAST, GREATEST -> Type.toCompare(arguments);
            case CASE ->
                Type.ofAny(IntStream.range(0, arguments.size())
                        .filter(index -> parameter(index, arguments) != BOOLEAN)
                        .mapToObj(arguments::get)
                        .toList());
            default -> Type.ofAny(arguments);
        };
    }

    String spell(List<Expression> arguments) {
        String function = symbol == null ? name().toLowerCase(Locale.ROOT) : "";
        return arguments.stream()
                .map(Expression::toString)
                .collect(Collectors.joining(symbol == null ? ", " : " " + symbol + " ", function + "(", ")"));
    }
}
