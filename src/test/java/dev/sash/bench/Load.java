package dev.sash.bench;

import java.io.Serializable;
import java.util.List;

/**
 * The events of a benchmark: the n-th is the same for every contender.
 *
 * @param rate events per second of event time
 * @param skew 0 for keys that are equally likely; higher values favour the first keys
 */
record Load(long events, int keys, int rate, double skew, int disorderMillis, long seed) implements Serializable {
    /** Two hours before New York's clocks go forward. */
    static final long START = 1_772_946_000_000L;

    /** The n-th event's random bits (SplitMix64), which the other methods take. */
    long bits(long n) {
        long z = (n + seed * 0x632BE59BD9B4E019L) * 0x9E3779B97F4A7C15L;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    int key(long bits) {
        long fraction = bits >>> 32;
        return skew == 0 ? (int) (fraction * keys >>> 32) : (int) (skewed(fraction * 0x1p-32) * keys);
    }

    /** {@code Math.pow} costs as much as a fast window step does, so a whole skew is multiplied out. */
    private double skewed(double uniform) {
        int whole = (int) skew;
        if (whole != skew) {
            return Math.pow(uniform, 1 + skew);
        }
        double power = uniform;
        for (int i = 0; i < whole; i++) {
            power *= uniform;
        }
        return power;
    }

    long value(long bits) {
        return bits & 1023;
    }

    long time(long n, long bits) {
        return onTime(n) - ((bits >>> 10 & 0xFFFFF) * (disorderMillis + 1L) >>> 20);
    }

    long onTime(long n) {
        return START + n * 1000 / rate;
    }

    static String keyName(int key) {
        return "sensor_" + key;
    }

    Load withSkew(double other) {
        return new Load(events, keys, rate, other, disorderMillis, seed);
    }

    Load withEvents(long count) {
        return new Load(count, keys, rate, skew, disorderMillis, seed);
    }

    List<String> arguments() {
        return List.of("" + events, "" + keys, "" + rate, "" + skew, "" + disorderMillis, "" + seed);
    }

    static Load of(List<String> arguments) {
        return new Load(
                Long.parseLong(arguments.get(0)),
                Integer.parseInt(arguments.get(1)),
                Integer.parseInt(arguments.get(2)),
                Double.parseDouble(arguments.get(3)),
                Integer.parseInt(arguments.get(4)),
                Long.parseLong(arguments.get(5)));
    }
}
