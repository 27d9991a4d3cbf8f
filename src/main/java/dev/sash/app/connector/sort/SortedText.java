package dev.sash.app.connector.sort;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.format.OutputFormat;
import dev.sash.app.format.output.TableAligner;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Collects {@link RunWriter}'s runs, on disk once they are many, and merges them into one text. */
public final class SortedText implements Closeable {
    /** Takes the text as UTF-8, some whole lines at a time. */
    public interface Target {
        void write(byte[] lines, int from, int length) throws IOException;
    }

    private static final long MEMORY_BYTES = 16 << 20;

    /** All runs together give about so much to one step of the merge. */
    private static final int STEP_BYTES = 4 << 20;

    private static final int SMALLEST_STRETCH = 4 << 10;
    private static final int MOST_THREADS = 4;
    private static final int SPARE_BYTES_PER_LINE = 4;

    private final SortedLines<?> lines;

    private final @Nullable TableAligner table;
    private final List<RunReader> runs = new ArrayList<>();
    private long bytes;
    private int lastStepBytes;
    private @Nullable FileChannel spill;

    public SortedText(OutputFormat format, SortedLines<?> lines) {
        this.lines = lines.copy();
        String header = lines.header();
        this.table = format == OutputFormat.TABLE && header != null ? new TableAligner(header) : null;
    }

    public void add(byte[] run) {
        try {
            for (int entry = 0; table != null && entry < run.length; entry = SortBuffer.end(run, entry)) {
                table.fit(lineOf(lines, run, entry));
            }
            bytes += run.length;
            runs.add(new RunReader(
                    bytes <= MEMORY_BYTES ? (target, at) -> target.put(run, at, target.remaining()) : spill(run),
                    run.length));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep rows for sorting in the temporary folder", e);
        }
    }

    private RunReader.Bytes spill(byte[] run) throws IOException {
        if (spill == null) {
            spill = FileChannel.open(
                    Files.createTempFile("sash-", ".runs"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        FileChannel file = spill;
        long start = file.position();
        for (ByteBuffer rest = ByteBuffer.wrap(run); rest.hasRemaining(); ) {
            file.write(rest);
        }
        return (target, at) -> {
            long shift = start + at - target.position();
            while (target.hasRemaining()) {
                if (file.read(target, shift + target.position()) < 0) {
                    throw new EOFException("A sorted run is cut short");
                }
            }
        };
    }

    public boolean isEmpty() {
        return runs.isEmpty();
    }

    /** Other threads cut the runs into steps that follow one another and put each in order, while this one writes. */
    public void writeTo(Target target) throws IOException {
        String header = lines.header();
        if (header != null) {
            byte[] line = ((table == null ? header : table.align(header)) + "\n").getBytes(StandardCharsets.UTF_8);
            target.write(line, 0, line.length);
        }
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Queue<CompletableFuture<Optional<TextBuffer>>> ahead = new ArrayDeque<>();
            CompletableFuture<Optional<SortBuffer>> cut = CompletableFuture.completedFuture(Optional.empty());
            while (true) {
                while (ahead.size() <= threads) {
                    cut = cut.thenApplyAsync(before -> nextStep(), pool);
                    ahead.add(cut.thenApplyAsync(step -> step.map(this::textOf), pool));
                }
                Optional<TextBuffer> text = ahead.remove().join();
                if (text.isEmpty()) {
                    return;
                }
                target.write(text.get().array(), 0, text.get().length());
                if (Thread.interrupted()) {
                    throw new ClosedByInterruptException();
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** Takes all that comes before anything that is still unread: up to the least of the stretches' last keys. */
    private Optional<SortBuffer> nextStep() {
        int stretch = Math.max(SMALLEST_STRETCH, STEP_BYTES / Math.max(1, runs.size()));
        List<RunReader> unfinished = new ArrayList<>();
        int least = 0;
        for (RunReader run : runs) {
            if (refill(run, stretch)) {
                unfinished.add(run);
                least = run.compareLast(unfinished.get(least)) < 0 ? unfinished.size() - 1 : least;
            }
        }
        if (unfinished.isEmpty()) {
            return Optional.empty();
        }
        SortBuffer step = new SortBuffer(lastStepBytes + lastStepBytes / 4);
        for (int run = 0; run < unfinished.size(); run++) {
            // Of equal keys, those of an earlier run come first.
            unfinished.get(run).takeUpTo(unfinished.get(least), run <= least, step);
        }
        lastStepBytes = step.length();
        return Optional.of(step);
    }

    private static boolean refill(RunReader run, int stretch) {
        try {
            return run.refill(stretch);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the sorted rows back from the temporary folder", e);
        }
    }

    private TextBuffer textOf(SortBuffer step) {
        int[] sorted = step.sorted();
        byte[] entries = step.bytes();
        SortedLines<?> own = lines.copy();
        // Lines are longer than their entries by about the same number of bytes.
        int added = lineOf(own, entries, 0).length() + 1 - SortBuffer.end(entries, 0);
        TextBuffer text = new TextBuffer(step.length() + Math.max(0, added + SPARE_BYTES_PER_LINE) * sorted.length);
        for (int entry : sorted) {
            if (table == null) {
                own.writeLine(entries, entry, text);
            } else {
                text.append(table.align(lineOf(own, entries, entry)));
            }
            text.appendByte('\n');
        }
        return text;
    }

    private static String lineOf(SortedLines<?> lines, byte[] entries, int entry) {
        TextBuffer line = new TextBuffer(SortBuffer.end(entries, entry) - entry);
        lines.writeLine(entries, entry, line);
        return line.toString();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(spill);
    }
}
