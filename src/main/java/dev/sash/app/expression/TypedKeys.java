package dev.sash.app.expression;

import dev.sash.app.expression.Expression.Aggregate;
import dev.sash.app.expression.Expression.Call;
import dev.sash.app.expression.Expression.Field;
import dev.sash.app.expression.Expression.Named;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a row's expression take a key as a number or a time from the window's records. Only their input can tell what
 * {@code 1.500} or {@code 03/04/2025} is.
 *
 * @param keys those that are fields of the records
 */
public record TypedKeys(List<String> keys, ComputedFields computed) {
    /** The column, with each key that it uses as a number or a time taken from the records. */
    public Named in(Named column) {
        return new Named(column.name(), in(column.body(), column.type() == Type.UNTYPED ? Type.TEXT : column.type()));
    }

    /** The same for an expression that is read as this type. */
    public Expression in(Expression expression, Type use) {
        if (expression instanceof Named named) {
            return new Named(named.name(), in(named.body(), use));
        }
        if (expression instanceof Call call) {
            List<Expression> arguments = new ArrayList<>();
            for (Expression argument : call.arguments()) {
                arguments.add(in(argument, useOf(call, arguments.size(), use)));
            }
            return new Call(call.operation(), arguments);
        }
        return expression instanceof Field field && keys.contains(field.name()) ? read(field, use) : expression;
    }

    private static Type useOf(Call call, int index, Type useOfCall) {
        Operation operation = call.operation();
        // The value of "in" is compared with each item.
        int last = call.arguments().size() - 1;
        Type type = operation.parameter(operation == Operation.IN && index == 0 ? last : index, call.arguments());
        return switch (operation) {
            case CASE, COALESCE -> type == Type.UNTYPED ? useOfCall : type;
            case NULLIF, LEAST, GREATEST -> type == Type.UNTYPED && useOfCall == Type.NUMBER ? useOfCall : type;
            case IS_NULL -> Type.TEXT;
            default -> type;
        };
    }

    private Expression read(Field key, Type type) {
        Expression value = computed.get(key.name());
        Aggregate ofRecords =
                switch (type) {
                    case NUMBER -> aggregate(Measure.MIN, Operation.NUMBER_IF_ANY.of(value));
                    case TIME -> aggregate(Measure.MIN, Operation.TIME_IF_ANY.of(value));
                    case UNTYPED -> aggregate(Measure.FIRST, value);
                    case NULL, TEXT, BOOLEAN -> null;
                };
        // A window that is only filled in has no records, so the key's text has to do.
        return ofRecords == null || value.type() != Type.UNTYPED ? key : Operation.COALESCE.of(ofRecords, key);
    }

    private static Aggregate aggregate(Measure measure, Expression value) {
        return new Aggregate(measure, null, List.of(value));
    }
}
