package dev.sash.app.expression.kernel;

import static dev.sash.app.column.PackedDecimal.NONE;
import static dev.sash.app.column.PackedDecimal.scale;
import static dev.sash.app.column.PackedDecimal.units;
import static dev.sash.app.display.Decimals.tenTo;

import dev.sash.app.column.PackedDecimal;
import java.math.RoundingMode;

/** Arithmetic on {@link PackedDecimal}s. It gives what {@code BigDecimal} would, or else {@code NONE}. */
final class PackedMath {
    private static final int LONG_DIGITS = 18;
    private static final int QUOTIENT_DIGITS = 16;

    private PackedMath() {}

    static long negate(long a) {
        return PackedDecimal.of(-units(a), scale(a));
    }

    static long add(long a, long b) {
        int scale = Math.max(scale(a), scale(b));
        long x = unitsAt(a, scale);
        long y = unitsAt(b, scale);
        return x == NONE || y == NONE ? NONE : PackedDecimal.of(x + y, scale);
    }

    static long remainder(long a, long b) {
        int scale = Math.max(scale(a), scale(b));
        long x = unitsAt(a, scale);
        long y = unitsAt(b, scale);
        return x == NONE || y == NONE || y == 0 ? NONE : PackedDecimal.of(x % y, scale);
    }

    private static long unitsAt(long a, int scale) {
        int places = scale - scale(a);
        if (places == 0) {
            return units(a);
        }
        return Math.abs(units(a)) < tenTo(LONG_DIGITS - places) ? units(a) * tenTo(places) : NONE;
    }

    static long multiply(long a, long b) {
        long low = units(a) * units(b);
        return Math.multiplyHigh(units(a), units(b)) == low >> 63 ? PackedDecimal.of(low, scale(a) + scale(b)) : NONE;
    }

    /** Long division, as many digits at a time as a long holds. The last one is rounded half to even. */
    static long divide(long a, long b) {
        long divisor = Math.abs(units(b));
        if (divisor == 0 || Math.abs(units(a)) / divisor >= tenTo(QUOTIENT_DIGITS)) {
            return NONE;
        }
        long quotient = Math.abs(units(a)) / divisor;
        long rest = Math.abs(units(a)) % divisor;
        int scale = scale(a) - scale(b);
        while (rest != 0 && quotient < tenTo(QUOTIENT_DIGITS - 1)) {
            int places = Math.min(QUOTIENT_DIGITS - digits(quotient), LONG_DIGITS - digits(divisor));
            rest *= tenTo(places);
            quotient = quotient * tenTo(places) + rest / divisor;
            rest %= divisor;
            scale += places;
        }
        if (2 * rest > divisor || (2 * rest == divisor && quotient % 2 == 1)) {
            quotient++;
        }
        return shortest((a < 0) == (b < 0) ? quotient : -quotient, scale);
    }

    /** 1233 / 4096 is just below the logarithm of 2 to base 10. */
    private static int digits(long positive) {
        int atLeast = ((Long.SIZE - Long.numberOfLeadingZeros(positive)) * 1233) >>> 12;
        return positive >= tenTo(atLeast) ? atLeast + 1 : atLeast;
    }

    /** Equal numbers give equal longs here. */
    static long shortest(long units, int scale) {
        if (scale < 0) {
            return -scale < LONG_DIGITS && Math.abs(units) < tenTo(LONG_DIGITS + scale)
                    ? PackedDecimal.of(units * tenTo(-scale), 0)
                    : NONE;
        }
        long rest = units;
        int places = scale;
        while (places >= 4 && rest % 10_000 == 0) {
            rest /= 10_000;
            places -= 4;
        }
        while (places > 0 && rest % 10 == 0) {
            rest /= 10;
            places--;
        }
        return PackedDecimal.of(rest, places);
    }

    /** @param places how many digits stay after the point; -2 rounds to hundreds */
    static long round(long a, long places, RoundingMode mode) {
        long dropped = scale(a) - units(places);
        if (scale(places) != 0 || dropped > LONG_DIGITS) {
            return NONE;
        }
        if (dropped <= 0) {
            return a;
        }
        long step = tenTo((int) dropped);
        long kept =
                switch (mode) {
                    case FLOOR -> Math.floorDiv(units(a), step);
                    case CEILING -> -Math.floorDiv(-units(a), step);
                    case DOWN -> units(a) / step;
                    default -> (units(a) + Long.signum(units(a)) * (step / 2)) / step;
                };
        return shortest(kept, (int) units(places));
    }
}
