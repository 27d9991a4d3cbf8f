package dev.sash.app.aggregate;

import dev.sash.app.column.PackedDecimal;
import dev.sash.app.display.Decimals;
import dev.sash.app.model.Cells;
import dev.sash.app.model.RecordTime;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** An exact decimal sum: {@code units / 10^scale + overflow}. Everyday numbers never leave the long. */
final class Sum implements Statistic {
    private static final int DIGITS = 18;

    /** Two terms below these bounds add up within a long, after scaling by ten to the index. */
    private static final long[] ROOM = IntStream.rangeClosed(0, DIGITS)
            .mapToLong(power -> Long.MAX_VALUE / 2 / Decimals.tenTo(power))
            .toArray();

    // Most sums are written as one negative long: from the top, the count, the scale and the units.
    private static final int COUNT_BITS = 15;
    private static final int SCALE_BITS = 5;
    private static final int UNIT_BITS = Long.SIZE - 1 - COUNT_BITS - SCALE_BITS;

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
    public void add(Object value, RecordTime record) {
        count++;
        spill((BigDecimal) value);
    }

    @Override
    public void addPacked(long number, RecordTime record) {
        count++;
        addUnits(PackedDecimal.units(number), PackedDecimal.scale(number));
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
        if (places <= scale && Math.abs(units) < ROOM[0] && Math.abs(more) < ROOM[scale - places]) {
            units += more * Decimals.tenTo(scale - places);
        } else {
            rescaleAndAdd(more, places);
        }
    }

    private void rescaleAndAdd(long more, int places) {
        int common = Math.max(scale, places);
        if (Math.abs(units) < ROOM[common - scale] && Math.abs(more) < ROOM[common - places]) {
            units = units * Decimals.tenTo(common - scale) + more * Decimals.tenTo(common - places);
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
        if (overflow == null && count < 1 << COUNT_BITS && Math.abs(units) < 1L << (UNIT_BITS - 1)) {
            out.writeLong(
                    Long.MIN_VALUE | (count << SCALE_BITS | scale) << UNIT_BITS | (units & ((1L << UNIT_BITS) - 1)));
            return;
        }
        out.writeLong(count);
        out.writeLong(units);
        out.writeByte(scale);
        Cells.write(overflow, out);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        long first = in.readLong();
        if (first < 0) {
            count = (first & Long.MAX_VALUE) >>> (SCALE_BITS + UNIT_BITS);
            scale = (int) (first >>> UNIT_BITS) & ((1 << SCALE_BITS) - 1);
            units = first << (Long.SIZE - UNIT_BITS) >> (Long.SIZE - UNIT_BITS);
            return;
        }
        count = first;
        units = in.readLong();
        scale = in.readByte();
        overflow = (BigDecimal) Cells.read(in);
    }
}
