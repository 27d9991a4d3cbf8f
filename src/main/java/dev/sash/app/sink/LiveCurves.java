package dev.sash.app.sink;

import dev.sash.app.model.Row;
import java.time.ZoneId;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Keeps the {@link Curves} of a running word count on a terminal. A row's first cell is its count. */
public final class LiveCurves implements Output<Row> {
    /** A window's rows come in a burst, which is drawn once. */
    private static final Executor SOON = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS);

    private final Terminal terminal;
    private final Curves curves;
    private boolean changed;

    public LiveCurves(Terminal terminal, ZoneId zone) {
        this.terminal = terminal;
        this.curves = new Curves(zone);
    }

    @Override
    public void attach(DataStream<Row> rows, String name, Channel toClient) {
        toClient.send(rows, name, this::add);
    }

    private synchronized void add(Row row) {
        curves.add(row.key(), row.end(), (Long) Objects.requireNonNull(row.cells()[0]));
        if (!changed) {
            changed = true;
            SOON.execute(this::draw);
        }
    }

    private synchronized void draw() {
        if (changed) {
            changed = false;
            terminal.redraw(curves.draw());
        }
    }

    @Override
    public String place() {
        return "standard output";
    }

    @Override
    public void finish(String summary) {
        draw();
    }

    @Override
    public synchronized void close() {
        changed = false;
    }
}
