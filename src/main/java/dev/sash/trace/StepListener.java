package dev.sash.trace;

import java.io.Serializable;

/** Is told each step as it happens, on the operator's thread. Flink ships a copy to every subtask. */
@FunctionalInterface
public interface StepListener extends Serializable {
    void on(Step step);
}
