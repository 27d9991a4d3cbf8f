package dev.sash.trigger;

import java.io.Serializable;

/** A test of a record that Flink can ship to its workers. */
@FunctionalInterface
public interface Condition<T> extends Serializable {
    boolean matches(T record);
}
