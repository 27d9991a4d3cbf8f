package dev.sash.app.aggregate;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Counts by bin, for {@link Percentiles}. Never changed once made.
 *
 * @param bins ascending, and multiples of the width
 * @param width a power of ten
 */
record Histogram(long[] bins, long[] counts, long width) {
    static final Histogram EMPTY = new Histogram(new long[0], new long[0], 1);

    private static final int MOST_BINS = 4096;

    /** Leaves a value 3 of its 13 digits. */
    private static final long WIDEST = 10_000_000_000L;

    /** Each of the first so many bins once. */
    static Histogram of(long[] unsorted, int count) {
        long[] bins = Arrays.copyOf(unsorted, count);
        long[] counts = new long[count];
        Arrays.sort(bins);
        Arrays.fill(counts, 1);
        return new Histogram(bins, counts, 1);
    }

    /** With the narrowest bins that are few enough. */
    Histogram plus(Histogram other) {
        long[] all = new long[bins.length + other.bins.length];
        long[] times = new long[all.length];
        for (int at = 0, own = 0; at < all.length; at++) {
            int others = at - own;
            boolean takeOwn = others == other.bins.length || (own < bins.length && bins[own] <= other.bins[others]);
            all[at] = takeOwn ? bins[own] : other.bins[others];
            times[at] = takeOwn ? counts[own++] : other.counts[others];
        }
        long wider = Math.max(width, other.width);
        int left = cut(all, times, all.length, wider);
        while (left > MOST_BINS && wider < WIDEST) {
            // A width joins no bins that lie so far apart. Prices, say, have only zeros in their last eight digits.
            long gap = leastGap(all, left);
            do {
                wider *= 10;
            } while (wider <= gap && wider < WIDEST);
            left = cut(all, times, left, wider);
        }
        return new Histogram(Arrays.copyOf(all, left), Arrays.copyOf(times, left), wider);
    }

    private static long leastGap(long[] bins, int size) {
        long least = Long.MAX_VALUE;
        for (int at = 1; at < size; at++) {
            least = Math.min(least, bins[at] - bins[at - 1]);
        }
        return least;
    }

    /** Cuts the bins to multiples of the width, joins those that become equal, and returns how many are left. */
    private static int cut(long[] bins, long[] counts, int size, long width) {
        int left = 0;
        for (int at = 0; at < size; at++) {
            long bin = bins[at] - bins[at] % width;
            if (left > 0 && bins[left - 1] == bin) {
                counts[left - 1] += counts[at];
            } else {
                bins[left] = bin;
                counts[left++] = counts[at];
            }
        }
        return left;
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(width);
        out.writeInt(bins.length);
        for (int i = 0; i < bins.length; i++) {
            out.writeLong(bins[i]);
            out.writeLong(counts[i]);
        }
    }

    static Histogram read(DataInput in) throws IOException {
        long width = in.readLong();
        long[] bins = new long[in.readInt()];
        long[] counts = new long[bins.length];
        boolean ascending = true;
        for (int i = 0; i < bins.length; i++) {
            bins[i] = in.readLong();
            counts[i] = in.readLong();
            ascending &= i == 0 || bins[i - 1] < bins[i];
        }
        if (ascending) {
            return new Histogram(bins, counts, width);
        }
        // Format 1 saved them in no order.
        int[] order = IntStream.range(0, bins.length)
                .boxed()
                .sorted(Comparator.comparingLong(i -> bins[i]))
                .mapToInt(Integer::intValue)
                .toArray();
        return new Histogram(
                Arrays.stream(order).mapToLong(i -> bins[i]).toArray(),
                Arrays.stream(order).mapToLong(i -> counts[i]).toArray(),
                width);
    }
}
