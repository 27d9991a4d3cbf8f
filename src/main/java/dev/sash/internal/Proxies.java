package dev.sash.internal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.annotation.Internal;

/** Implements another library's internal interfaces by method name, because their signatures differ between versions. */
@Internal
public final class Proxies {
    private Proxies() {}

    /** Answers the named methods, and gives null for all others. */
    public static <I> I answering(Class<I> type, Map<String, Object> answers) {
        return of(type, (proxy, method, arguments) -> answers.get(method.getName()));
    }

    /** Passes every call on to {@code target}, and changes what one method returns. */
    public static <I> I changingResult(Class<I> type, Object target, String name, UnaryOperator<Object> change) {
        return of(type, (proxy, method, arguments) -> {
            Object result = forwardingTo(target).invoke(proxy, method, arguments);
            return result != null && method.getName().equals(name) ? change.apply(result) : result;
        });
    }

    public static InvocationHandler forwardingTo(Object target) {
        return (proxy, method, arguments) -> {
            try {
                return method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
    }

    public static <I> I of(Class<I> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
