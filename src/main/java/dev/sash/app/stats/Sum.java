package dev.sash.app.stats;

import dev.sash.app.model.Cells;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.LongStream;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** An exact decimal sum: {@code units / 10^scale + overflow}. Everyday numbers never leave the long. */
final class Sum implements Statistic {
    private static final int DIGITS = 18;
    private static final long[] TEN_TO =
            LongStream.iterate(1, power -> power * 10).limit(DIGITS + 1).toArray();

    /** Two terms below these bounds add up within a long, after scaling by ten to the index. */
    private static final long[] ROOM =
            LongStream.of(TEN_TO).map(power -> Long.MAX_VALUE / 2 / power).toArray();

    private long count;
    private long units;
    private int scale;
    private @Nullable BigDecimal overflow;

    long count() {
        return count;
    }

    BigDecimal total() {
        BigDecimal small = BigDecimal.valueOf(units, scale);
        return overflow == null ? small : small.add(overflow);
    }

    @Nullable
    BigDecimal sum() {
        return count == 0 ? null : total();
    }

    @Nullable
    BigDecimal average() {
        return count == 0 ? null : total().divide(BigDecimal.valueOf(count), MathContext.DECIMAL64);
    }

    @Override
    public Kind kind() {
        return Kind.SUM;
    }

    @Override
    public void add(Object value, long time) {
        BigDecimal number = (BigDecimal) value;
        int places = number.scale();
        count++;
        if (places >= 0 && places <= DIGITS && number.precision() <= DIGITS) {
            addUnits((places == 0 ? number : number.scaleByPowerOfTen(places)).longValue(), places);
        } else {
            spill(number);
        }
    }

    @Override
    public void merge(Statistic other) {
        Sum that = (Sum) other;
        count += that.count;
        addUnits(that.units, that.scale);
        if (that.overflow != null) {
            spill(that.overflow);
        }
    }

    private void addUnits(long more, int places) {
        int common = Math.max(scale, places);
        if (Math.abs(units) < ROOM[common - scale] && Math.abs(more) < ROOM[common - places]) {
            units = units * TEN_TO[common - scale] + more * TEN_TO[common - places];
            scale = common;
        } else {
            spill(BigDecimal.valueOf(units, scale));
            units = more;
            scale = places;
        }
    }

    private void spill(BigDecimal number) {
        overflow = overflow == null ? number : overflow.add(number);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        out.writeLong(count);
        out.writeLong(units);
        out.writeByte(scale);
        Cells.write(overflow, out);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        count = in.readLong();
        units = in.readLong();
        scale = in.readByte();
        overflow = (BigDecimal) Cells.read(in);
    }
}
