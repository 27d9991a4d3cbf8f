package dev.sash.function;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;

/**
 * An aggregate that keeps the first {@code n} elements in an order, and gives them in that order. For the highest
 * <em>keys</em> of a window, see {@link Ranking}.
 *
 * <p>If the order has no ties, the result does not depend on the order of arrival.
 */
public final class TopN<T> implements AggregateFunction<T, List<T>, List<T>> {
    private static final long serialVersionUID = 1L;

    /** A comparator that Flink can ship to its workers. */
    @FunctionalInterface
    public interface Order<T> extends Comparator<T>, Serializable {}

    private final int n;
    private final Order<? super T> order;

    public TopN(int n, Order<? super T> bestFirst) {
        if (n < 1) {
            throw new IllegalArgumentException("n must be at least 1, but is " + n);
        }
        this.n = n;
        this.order = bestFirst;
    }

    /** Whether {@link #add} would keep the element. */
    boolean admits(T element, List<T> best) {
        return best.size() < n || order.compare(element, best.get(n - 1)) < 0;
    }

    @Override
    public List<T> createAccumulator() {
        return new ArrayList<>();
    }

    @Override
    public List<T> add(T element, List<T> best) {
        if (admits(element, best)) {
            int at = Collections.binarySearch(best, element, order);
            best.add(at < 0 ? -at - 1 : at + 1, element);
            if (best.size() > n) {
                best.remove(n);
            }
        }
        return best;
    }

    @Override
    public List<T> merge(List<T> best, List<T> others) {
        others.forEach(other -> add(other, best));
        return best;
    }

    @Override
    public List<T> getResult(List<T> best) {
        return new ArrayList<>(best);
    }

    @Override
    public String toString() {
        return "top " + n;
    }
}
