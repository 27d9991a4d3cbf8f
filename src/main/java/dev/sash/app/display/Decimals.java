package dev.sash.app.display;

import java.math.BigDecimal;
import java.util.stream.LongStream;

/** Decimal numbers. Equal ones get one form, so that it does not matter whether 1.5 or 1.50 came first. */
public final class Decimals {
    private static final long[] TEN_TO =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private Decimals() {}

    /** For powers up to 18. */
    public static long tenTo(int power) {
        return TEN_TO[power];
    }

    /** 1.50 becomes 1.5, and 1e2 becomes 100. */
    public static BigDecimal normalize(BigDecimal number) {
        BigDecimal stripped = number.scale() > 0 ? number.stripTrailingZeros() : number;
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    /** A value as text. A number gets no exponent, and no zeros at the end of its fraction. */
    public static String toText(Object value) {
        String text = value.toString();
        if (value instanceof BigDecimal decimal
                && (text.indexOf('E') >= 0 || (decimal.scale() > 0 && text.endsWith("0")))) {
            return normalize(decimal).toPlainString();
        }
        return text;
    }
}
