package dev.sash.app.expression.kernel;

import com.google.re2j.Pattern;
import dev.sash.app.expression.Expression;
import dev.sash.app.expression.Expression.Call;
import dev.sash.app.expression.Expression.Literal;
import dev.sash.app.expression.Operation;
import dev.sash.app.expression.Patterns;
import dev.sash.app.expression.ReadAs;
import dev.sash.app.expression.Regex;
import dev.sash.app.expression.Type;
import dev.sash.app.expression.kernel.RowFunction.NoResultException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions of text, with the meaning that they have in Flink SQL. Positions count code points. */
final class TextFunctions {
    /** As long as a record may be. Without a limit, a few {@code replace} calls could fill the memory. */
    private static final int MOST_CHARS = 4 << 20;

    private TextFunctions() {}

    static Kernel of(Evaluator evaluator, Call call) {
        List<Expression> arguments = call.arguments();
        return new RowFunction(
                evaluator,
                IntStream.range(0, arguments.size())
                        .mapToObj(index -> evaluator.argument(call, index))
                        .toList(),
                IntStream.range(0, arguments.size())
                        .filter(index -> !(arguments.get(index).unnamed() instanceof Literal)),
                call.type() == Type.UNTYPED,
                body(call));
    }

    /** A cell of the table is read as a field would be. */
    static Kernel lookup(Evaluator evaluator, Expression.Lookup lookup, ReadAs reading) {
        boolean asWritten = reading == ReadAs.TEXTS_AS_WRITTEN || lookup.column() == null;
        return RowFunction.of(evaluator, evaluator.compile(lookup.key(), ReadAs.TEXTS_AS_WRITTEN), true, key -> {
            String cell = lookup.table().get(text(key, 0), lookup.column());
            return cell == null
                            || (asWritten ? cell.isEmpty() : evaluator.rules().isMissing(cell))
                    ? null
                    : cell;
        });
    }

    private static RowFunction.Body body(Call call) {
        Operation operation = call.operation();
        return switch (operation) {
            case LOWER -> a -> text(a, 0).toLowerCase(Locale.ROOT);
            case UPPER -> a -> text(a, 0).toUpperCase(Locale.ROOT);
            case CHAR_LENGTH -> a -> length(text(a, 0));
            case LTRIM, RTRIM, BTRIM -> a -> trim(text(a, 0), text(a, 1), operation);
            case SUBSTRING -> a -> substring(text(a, 0), number(a, 1, 1), number(a, 2, MOST_CHARS));
            case SPLIT_INDEX -> a -> part(text(a, 0), text(a, 1), number(a, 2, 0));
            case REPLACE -> a -> replace(text(a, 0), text(a, 1), text(a, 2), call);
            case LIKE -> a -> Like.matches(text(a, 0), text(a, 1), a.length > 2 ? text(a, 2) : "");
            case REGEXP, REGEXP_EXTRACT -> regexp(call);
            default ->
                a -> {
                    requireFits((long) text(a, 0).length() + text(a, 1).length(), call);
                    return text(a, 0) + text(a, 1);
                };
        };
    }

    private static String text(Object[] arguments, int index) {
        return (String) arguments[index];
    }

    private static int number(Object[] arguments, int index, int ifAbsent) {
        return index < arguments.length ? Arithmetic.toInt(arguments[index]) : ifAbsent;
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String trim(String text, String unwanted, Operation ends) {
        int from = 0;
        int to = text.length();
        while (ends != Operation.RTRIM && from < to && unwanted.indexOf(text.codePointAt(from)) >= 0) {
            from = text.offsetByCodePoints(from, 1);
        }
        while (ends != Operation.LTRIM && from < to && unwanted.indexOf(text.codePointBefore(to)) >= 0) {
            to = text.offsetByCodePoints(to, -1);
        }
        return text.substring(from, to);
    }

    /** @param position from 1, or from the end if it is negative */
    private static @Nullable String substring(String text, int position, int count) {
        if (count < 0) {
            return null;
        }
        int length = length(text);
        int start = position < 0 ? length + position : Math.max(0, position - 1);
        if (start < 0 || start >= length) {
            return "";
        }
        int from = text.offsetByCodePoints(0, start);
        return text.substring(from, text.offsetByCodePoints(from, Math.min(count, length - start)));
    }

    private static @Nullable String part(String text, String separator, int index) {
        int from = 0;
        for (int skipped = 0; skipped <= index; skipped++) {
            int to = separator.isEmpty() ? -1 : text.indexOf(separator, from);
            if (to < 0 || skipped == index) {
                return skipped < index ? null : text.substring(from, to < 0 ? text.length() : to);
            }
            from = to + separator.length();
        }
        return null;
    }

    private static String replace(String text, String old, String replacement, Call call) throws NoResultException {
        if (old.isEmpty()) {
            return text;
        }
        long length = text.length();
        for (int at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length())) {
            length += replacement.length() - old.length();
        }
        requireFits(length, call);
        return text.replace(old, replacement);
    }

    private static void requireFits(long length, Call call) throws NoResultException {
        if (length > MOST_CHARS) {
            throw new NoResultException(Evaluator.label(call) + " is longer than " + MOST_CHARS + " characters");
        }
    }

    private static RowFunction.Body regexp(Call call) {
        Pattern pattern = Patterns.compile(
                String.valueOf(((Literal) call.arguments().get(1).unnamed()).value()));
        Regex regex = new Regex(pattern);
        if (call.operation() == Operation.REGEXP) {
            return a -> regex.find(text(a, 0));
        }
        return a -> {
            int group = number(a, 2, 0);
            return group >= 0 && group <= pattern.groupCount() && regex.find(text(a, 0)) ? regex.group(group) : null;
        };
    }
}
