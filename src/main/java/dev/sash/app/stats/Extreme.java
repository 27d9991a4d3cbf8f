package dev.sash.app.stats;

import dev.sash.app.model.Cells;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The least, greatest, first or last value. Of values with one time, the least is first and the greatest last. */
final class Extreme implements Statistic {
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private final Kind kind;
    private final boolean byTime;
    private final boolean greatest;
    private @Nullable Object best;
    private long bestTime;
    /** Rules most numbers out without a look at {@link #best}, which is far away in memory. NaN rules out none. */
    private double roughBest = Double.NaN;

    Extreme(Kind kind) {
        this.kind = kind;
        this.byTime = kind == Kind.FIRST || kind == Kind.LAST;
        this.greatest = kind == Kind.MAX || kind == Kind.LAST;
    }

    @Nullable
    Object value() {
        return best;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public void add(Object value, long time) {
        double rough = !byTime && value instanceof BigDecimal number && number.precision() <= DIGITS_OF_A_DOUBLE
                ? number.doubleValue()
                : Double.NaN;
        if (greatest ? rough < roughBest : rough > roughBest) {
            return;
        }
        if (best == null || beatsBest(value, time)) {
            best = value;
            roughBest = rough;
            bestTime = time;
        }
    }

    private boolean beatsBest(Object value, long time) {
        int order = byTime && time != bestTime ? Long.compare(time, bestTime) : Values.compare(value, best);
        return greatest ? order > 0 : order < 0;
    }

    @Override
    public void merge(Statistic other) {
        Extreme that = (Extreme) other;
        if (that.best != null) {
            add(that.best, that.bestTime);
        }
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        Cells.write(best, out);
        if (byTime) {
            out.writeLong(bestTime);
        }
    }

    @Override
    public void read(DataInputView in) throws IOException {
        best = Cells.read(in);
        if (byTime) {
            bestTime = in.readLong();
        }
    }
}
