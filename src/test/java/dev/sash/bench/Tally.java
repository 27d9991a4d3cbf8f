package dev.sash.bench;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Times a job in this JVM from its first event to its last row, and sums a hash of the rows to compare them by. */
final class Tally<T> implements Sink<T> {
    private static final long serialVersionUID = 1L;

    private static final AtomicLong STARTED = new AtomicLong();
    private static final AtomicLong ENDED = new AtomicLong();
    private static final AtomicLong ROWS = new AtomicLong();
    private static final AtomicLong CHECKSUM = new AtomicLong();

    interface RowHash<T> extends ToLongFunction<T>, Serializable {}

    private final RowHash<T> hash;

    Tally(RowHash<T> hash) {
        this.hash = hash;
    }

    static long hash(long key, long windowEnd, long count, long sum, long min, long max) {
        long mixed = ((((key * 31 + windowEnd) * 8191 + count) * 8191 + sum) * 8191 + min) * 8191 + max;
        return (mixed ^ mixed >>> 29) * 0x9E3779B97F4A7C15L;
    }

    static void startOnce() {
        if (STARTED.get() == 0) {
            STARTED.compareAndSet(0, System.nanoTime());
        }
    }

    static Run takeRun(long events) {
        double seconds = (ENDED.getAndSet(0) - STARTED.getAndSet(0)) / 1e9;
        return new Run(events, seconds, ROWS.getAndSet(0), CHECKSUM.getAndSet(0));
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) {
        return new SinkWriter<>() {
            private long rows;
            private long checksum;

            @Override
            public void write(T row, Context ignored) {
                rows++;
                checksum += hash.applyAsLong(row);
            }

            @Override
            public void flush(boolean endOfInput) {
                if (endOfInput) {
                    ROWS.addAndGet(rows);
                    CHECKSUM.addAndGet(checksum);
                    ENDED.accumulateAndGet(System.nanoTime(), Math::max);
                }
            }

            @Override
            public void close() {}
        };
    }
}
