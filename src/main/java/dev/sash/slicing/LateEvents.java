package dev.sash.slicing;

import dev.sash.window.LateReport;
import java.util.List;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts events that missed windows, and sends them to the side outputs that were asked for. */
final class LateEvents<T> {
    static final String IN_NO_WINDOW_METRIC = "numRecordsInNoWindow";
    static final String LATE_METRIC = "numLateRecords";
    static final String PARTLY_LATE_METRIC = "numPartlyLateRecords";
    /** Every window operator has these counters, even one that can miss no window. */
    static final List<String> METRICS = List.of(IN_NO_WINDOW_METRIC, LATE_METRIC, PARTLY_LATE_METRIC);

    private static final Logger LOG = LoggerFactory.getLogger(LateEvents.class);

    private final LatePolicy<T> policy;
    private final Output<?> output;
    private final Counter late;
    private final Counter partlyLate;

    LateEvents(LatePolicy<T> policy, Output<?> output, MetricGroup metrics) {
        this.policy = policy;
        this.output = output;
        this.late = metrics.counter(LATE_METRIC);
        this.partlyLate = metrics.counter(PARTLY_LATE_METRIC);
    }

    void account(LateReport<T> report) {
        (report.partly() ? partlyLate : late).inc(report.count());
        if (policy.reports() != null) {
            output.collect(policy.reports(), new StreamRecord<>(report, report.timestamp()));
        }
        if (report.partly() || policy.events() == null) {
            return;
        }
        if (report.event() != null) {
            output.collect(policy.events(), new StreamRecord<>(report.event(), report.timestamp()));
        } else if (policy.reports() == null) {
            LOG.warn(
                    "Events were combined before they turned out late; sideOutputLateReports receives such: {}",
                    report);
        }
    }
}
