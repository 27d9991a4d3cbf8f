package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.Input;
import dev.sash.app.connector.kafka.source.TopicSource.Answer;
import dev.sash.app.connector.kafka.source.TopicSource.Report;
import dev.sash.app.model.Decoded;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.jspecify.annotations.Nullable;

/** A reader's side of the one watermark: it reports its partitions to the enumerator, and emits what comes back. */
final class WatermarkExchange {
    private static final long REPORT_MILLIS = 50;

    /** Each report and its answer cost as much as thousands of records, and a backlog's rows are in no hurry. */
    private static final long REPORT_MILLIS_IN_A_BACKLOG = 250;

    private static final long BACKLOG_RECORDS = 200_000;

    /** Only a report shows that a partition is too far ahead, so a fast reader must not wait for the clock. */
    private static final long MOST_RECORDS_PER_REPORT = 250_000;

    private static final long BEHIND_MILLIS = 1000;
    private static final long CAUGHT_UP_MILLIS = 100;

    private final TopicSource source;
    private final SourceReaderContext context;
    private final PartitionFetcher fetcher;

    private @Nullable Answer answer;
    private boolean awaitingAnswer;
    private long readSinceReport;
    private long unreadUnlessPaused;
    private boolean behind;
    private boolean urgent;
    private long reportedAt;
    private long slowest = Decoded.NO_TIME;
    private volatile long unread;

    WatermarkExchange(TopicSource source, SourceReaderContext context, PartitionFetcher fetcher) {
        this.source = source;
        this.context = context;
        this.fetcher = fetcher;
    }

    /** Emits the last answer, and sends a report if one is due. */
    void advance(ReaderOutput<Decoded> output, long now) {
        if (answer != null) {
            emit(answer, output);
            answer = null;
        }
        long pause = behind ? REPORT_MILLIS_IN_A_BACKLOG : REPORT_MILLIS;
        if (awaitingAnswer || (!urgent && !isReportOverdue() && Math.abs(now - reportedAt) < pause)) {
            return;
        }
        List<PartitionReport> reports = reports(now);
        behind = isBehind(Math.max(1, now - reportedAt));
        urgent = false;
        reportedAt = now;
        readSinceReport = 0;
        if (source.followsEventTime()) {
            awaitingAnswer = true;
            context.sendSourceEventToCoordinator(new Report(reports, behind, true));
        } else if (source.extent() != Input.Extent.WHOLE) {
            output.emitWatermark(new Watermark(now - 1));
        }
    }

    /** A fast stream always has many unread records, so what counts is how long they would take to read. */
    private boolean isBehind(long millisSinceReport) {
        long allowedMillis = behind ? CAUGHT_UP_MILLIS : BEHIND_MILLIS;
        return unreadUnlessPaused > Math.max(BACKLOG_RECORDS, readSinceReport * allowedMillis / millisSinceReport);
    }

    private void emit(Answer received, ReaderOutput<Decoded> output) {
        if (received.note() != null) {
            output.collect(new Decoded.Note(received.note(), 0));
        }
        output.emitWatermark(new Watermark(received.watermark()));
        fetcher.partitions().forEach(progress -> progress.clock.passed(received.watermark()));
        if (source.tellsIdleness() && received.idle() && readSinceReport == 0) {
            output.markIdle();
        } else {
            output.markActive();
        }
    }

    /** Brings the offsets, the clocks and the lag up to date. */
    private List<PartitionReport> reports(long now) {
        List<PartitionReport> reports = new ArrayList<>();
        long lags = 0;
        unreadUnlessPaused = 0;
        for (PartitionProgress progress : fetcher.partitions()) {
            OptionalLong lag = fetcher.lagOf(progress);
            lags += progress.isDone() ? 0 : lag.orElse(0);
            unreadUnlessPaused += progress.paused ? 0 : lag.orElse(0);
            if (source.followsEventTime() && lag.isPresent() && !progress.isDone()) {
                progress.lagIs(lag.getAsLong(), now, () -> fetcher.endOf(progress.partition));
            }
            reports.add(progress.report(now, lag.orElse(1) <= 0));
        }
        unread = lags;
        return reports;
    }

    /** Says that all partitions are done, or the enumerator would wait for them for ever. False if it is too early. */
    boolean finish(long now) {
        if (!awaitingAnswer && source.followsEventTime()) {
            context.sendSourceEventToCoordinator(new Report(reports(now), false, false));
        }
        return !awaitingAnswer;
    }

    void receive(Answer received) {
        answer = received;
        slowest = received.slowest();
        awaitingAnswer = false;
    }

    void noteRead(int records) {
        readSinceReport += records;
    }

    /** If this holds after {@link #advance}, the last answer is still to come, and reading has to wait for it. */
    boolean isReportOverdue() {
        return readSinceReport >= MOST_RECORDS_PER_REPORT;
    }

    /** Makes the next report due at once. */
    void reportSoon() {
        urgent = true;
    }

    /** The watermark of the partition that the others should not run far ahead of. */
    long slowest() {
        return slowest;
    }

    /** The records after the offsets, as of the last report. Any thread may ask. */
    long unread() {
        return unread;
    }
}
