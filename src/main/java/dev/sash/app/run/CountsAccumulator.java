package dev.sash.app.run;

import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;

/** Takes {@link Counts} to a client in another process. Unlike a sink, it never makes the job wait for that client. */
final class CountsAccumulator implements SimpleAccumulator<Counts> {
    private static final long serialVersionUID = 1L;

    private Counts counts;

    CountsAccumulator(Counts counts) {
        this.counts = counts;
    }

    @Override
    public void add(Counts more) {
        counts.add(more);
    }

    @Override
    public Counts getLocalValue() {
        return counts;
    }

    @Override
    public void resetLocal() {
        counts = new Counts();
    }

    @Override
    public void merge(Accumulator<Counts, Counts> other) {
        add(other.getLocalValue());
    }

    @Override
    public CountsAccumulator clone() {
        return new CountsAccumulator(new Counts().add(counts));
    }
}
