package dev.sash.app.column;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Exact decimals, each a {@link PackedDecimal}. A row with {@code NONE} has its value in a side list: a longer
 * {@code BigDecimal}, a {@code String} where a use takes numbers and text alike, or null for a missing one.
 */
public final class ValueColumn implements Column {
    private final long[] packed;
    private @Nullable Object @Nullable [] others;

    /** Every row starts as 0. */
    public ValueColumn(int rows) {
        this.packed = new long[rows];
    }

    /** The array itself, for tight loops. */
    public long[] packed() {
        return packed;
    }

    @Override
    public @Nullable Object get(int row) {
        if (packed[row] != PackedDecimal.NONE) {
            return PackedDecimal.unpack(packed[row]);
        }
        return others == null ? null : others[row];
    }

    /** Takes a {@code BigDecimal}, a {@code String} or null. */
    public void set(int row, @Nullable Object value) {
        packed[row] = value instanceof BigDecimal number ? PackedDecimal.of(number) : PackedDecimal.NONE;
        if (others == null && value != null && packed[row] == PackedDecimal.NONE) {
            others = new Object[packed.length];
        }
        if (others != null) {
            others[row] = value;
        }
    }

    @Override
    public boolean isMissing(int row) {
        return (others == null || others[row] == null) && packed[row] == PackedDecimal.NONE;
    }
}
