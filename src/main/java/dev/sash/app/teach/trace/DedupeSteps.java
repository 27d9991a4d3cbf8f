package dev.sash.app.teach.trace;

import dev.sash.app.jobs.dedupe.Deduplicated;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.Event;
import dev.sash.app.query.Deduplication;
import dev.sash.app.query.Question;
import dev.sash.app.teach.trace.TraceEntry.Kind;
import dev.sash.runtime.host.HostListener;
import dev.sash.runtime.host.HostedJob;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/** Runs a query's real deduplication in front of the traced job, and tells what it does with each event. */
final class DedupeSteps {
    private final HostedJob<Batch> operators = new HostedJob<>(Batch.BATCH_TYPE, new HostListener() {});
    private final Queue<Event> firsts = new ArrayDeque<>();
    private final TraceWriter writer;
    private final Consumer<Event> job;
    private boolean duplicate;

    DedupeSteps(Question question, Deduplication settings, boolean endless, TraceWriter writer, Consumer<Event> job) {
        this.writer = writer;
        this.job = job;
        Deduplicated split = Deduplicated.of(operators.input(), question, settings, endless);
        operators.collect(split.firsts(), this::take);
        operators.collect(split.duplicates(), count -> duplicate = true);
        operators.start(Long.MIN_VALUE);
    }

    private void take(Decoded counted) {
        if (counted instanceof Batch batch) {
            batch.forEach(this::take);
        } else {
            firsts.add((Event) counted);
        }
    }

    void accept(Event event) {
        duplicate = false;
        operators.event(Batch.of(List.of(event)), event.time());
        if (duplicate) {
            tell(Kind.DUPLICATE, event, "another record has the same id, and only the first of them counts");
        } else if (firsts.isEmpty()) {
            tell(Kind.DEDUPE, event, "it waits for the watermark, since an earlier record with its id may still come");
        }
        passOn(false);
    }

    /** Comes before the job sees the same watermark. */
    void watermark(long time) {
        operators.watermark(time);
        passOn(true);
    }

    private void passOn(boolean waited) {
        for (Event first = firsts.poll(); first != null; first = firsts.poll()) {
            if (waited) {
                tell(Kind.DEDUPE, first, writer.label(first.time()) + " is the first record with its id, and counts");
            }
            job.accept(first);
        }
    }

    void finish() {
        watermark(Long.MAX_VALUE);
        operators.close();
    }

    private void tell(Kind kind, Event event, String text) {
        writer.tell(kind, event.time(), Map.of("origin", event.original().origin()), text);
    }
}
