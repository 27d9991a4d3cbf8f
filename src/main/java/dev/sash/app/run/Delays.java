package dev.sash.app.run;

import dev.sash.time.Amount;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;

/** How far late events lay behind the watermark, in bands that double, so that a few from 1970 do not hide the rest. */
final class Delays implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;

    private final long[] counts = new long[Long.SIZE];
    private final long[] longest = new long[Long.SIZE];

    void add(long millis, long count) {
        int band = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, millis));
        counts[band] += count;
        longest[band] = Math.max(longest[band], millis);
    }

    void add(Delays other) {
        for (int band = 0; band < counts.length; band++) {
            add(other.longest[band], other.counts[band]);
        }
    }

    /** Names the {@code --disorder} that would have kept them, for a job that ran with this one. */
    String advice(long disorder) {
        long all = 0;
        for (long count : counts) {
            all += count;
        }
        long kept = 0;
        String most = null;
        String every = null;
        for (int band = 0; kept < all; band++) {
            kept += counts[band];
            every = "--disorder " + roundedUp(disorder + longest[band] + 1);
            if (most == null && kept >= 0.9 * all) {
                most = every;
            }
        }
        return (all == 1 ? "1 event was late. " : Summary.number(all) + " events were late. ") + every
                + " would have kept " + (all == 1 ? "it" : "them")
                + (most == null || most.equals(every) ? "." : " all, and " + most + " nine in ten.");
    }

    private static Amount roundedUp(long millis) {
        long unit = millis > 10 * MINUTE ? MINUTE : SECOND;
        return Amount.ofMillis((millis + unit - 1) / unit * unit);
    }

    void write(DataOutput out) throws IOException {
        for (int band = 0; band < counts.length; band++) {
            if (counts[band] > 0) {
                out.writeBoolean(true);
                out.writeLong(longest[band]);
                out.writeLong(counts[band]);
            }
        }
        out.writeBoolean(false);
    }

    void read(DataInput in) throws IOException {
        while (in.readBoolean()) {
            add(in.readLong(), in.readLong());
        }
    }
}
