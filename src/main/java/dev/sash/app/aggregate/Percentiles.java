package dev.sash.app.aggregate;

import dev.sash.app.column.PackedDecimal;
import dev.sash.app.display.Decimals;
import dev.sash.app.model.RecordTime;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * A histogram of values cut to their leading digits. It starts with 13 and drops one whenever it has too many bins,
 * down to 3, so an answer is off by less than 1%.
 *
 * <p>Cutting twice equals cutting once, so the histogram depends on the values alone. The usual sketches (KLL,
 * t-digest) depend on order or chance, and would let the parallelism change a result.
 */
final class Percentiles implements Statistic {
    private static final int DIGITS = 13;
    private static final MathContext CUT = new MathContext(DIGITS, RoundingMode.DOWN);
    private static final long PER_EXPONENT = 10_000_000_000_000L;

    private static final long EXPONENT_BIAS = 400_000;
    private static final int MOST_PENDING = 8192;

    private Histogram counted = Histogram.EMPTY;

    /**
     * The bins of the latest values, which are sorted in together. A bin is a value's sign, exponent and digits in one
     * long, which sorts as the value does.
     */
    private long[] pending = {};

    private int pendingCount;

    /** By nearest rank: the least value that {@code percent} of all are at or below. */
    @Nullable
    BigDecimal at(BigDecimal percent) {
        Histogram all = histogram();
        long total = Arrays.stream(all.counts()).sum();
        long rank = percent.multiply(BigDecimal.valueOf(total, 2))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
        for (int i = 0; i < all.bins().length; i++) {
            rank -= all.counts()[i];
            if (rank <= 0) {
                return valueOf(all.bins()[i]);
            }
        }
        return null;
    }

    private static long binOf(BigDecimal number) {
        int exponent = number.precision() - number.scale();
        long digits = number.round(CUT).scaleByPowerOfTen(DIGITS - exponent).longValue();
        return binOf(digits, exponent);
    }

    private static long binOf(long digits, int exponent) {
        return digits + Long.signum(digits) * (exponent + EXPONENT_BIAS) * PER_EXPONENT;
    }

    private static BigDecimal valueOf(long bin) {
        int exponent = (int) (Math.abs(bin) / PER_EXPONENT - EXPONENT_BIAS);
        return bin == 0 ? BigDecimal.ZERO : BigDecimal.valueOf(bin % PER_EXPONENT, DIGITS - exponent);
    }

    @Override
    public Kind kind() {
        return Kind.PERCENTILES;
    }

    @Override
    public void add(Object value, RecordTime record) {
        count(binOf((BigDecimal) value));
    }

    @Override
    public void addPacked(long number, RecordTime record) {
        long units = PackedDecimal.units(number);
        int precision = PackedDecimal.precision(number);
        long digits = precision <= DIGITS
                ? units * Decimals.tenTo(DIGITS - precision)
                : units / Decimals.tenTo(precision - DIGITS);
        count(binOf(digits, precision - PackedDecimal.scale(number)));
    }

    private void count(long bin) {
        if (pendingCount == MOST_PENDING) {
            counted = histogram();
            pendingCount = 0;
        } else if (pendingCount == pending.length) {
            pending = Arrays.copyOf(pending, Math.max(2, 2 * pendingCount));
        }
        pending[pendingCount++] = bin;
    }

    /** Changes nothing, since a checkpoint may be reading this too. */
    private Histogram histogram() {
        return pendingCount == 0 ? counted : counted.plus(Histogram.of(pending, pendingCount));
    }

    @Override
    public void merge(Statistic other) {
        Histogram more = ((Percentiles) other).histogram();
        counted = counted.bins().length == 0 ? more : counted.plus(more);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        histogram().write(out);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        counted = Histogram.read(in);
    }
}
