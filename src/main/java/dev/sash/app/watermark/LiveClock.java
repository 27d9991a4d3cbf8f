package dev.sash.app.watermark;

import dev.sash.app.model.Decoded;
import dev.sash.app.model.Event;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Gives timestamps and watermarks to an input of one partition. The wall clock moves it through silence. */
final class LiveClock extends AbstractStreamOperator<Decoded> implements OneInputStreamOperator<Decoded, Decoded> {
    private static final long serialVersionUID = 1L;

    private static final long TICK = 100;

    private final TimePolicy policy;
    private final Newest newest = new Newest();
    private transient InputClock clock;
    private transient Advice advice;
    private long watermark = Decoded.NO_TIME;
    private boolean pastBacklog;

    /** Counted in ticks, which stall with the task, so that back pressure is not taken for silence. */
    private long quiet;

    LiveClock(TimePolicy policy) {
        this.policy = policy;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A failed tick fails the task, whose end stops the ticks.
    public void open() throws Exception {
        super.open();
        clock = new InputClock(policy);
        advice = new Advice(policy, clock, now());
        getProcessingTimeService().scheduleWithFixedDelay(due -> tick(), TICK, TICK);
    }

    @Override
    public void processElement(StreamRecord<Decoded> element) {
        Decoded record = element.getValue();
        quiet = -TICK;
        if (policy.arrival() && record instanceof Event event) {
            // Stamped anew, since the watermark may have passed it while it was queued.
            record = event.at(Math.max(now(), watermark + 1));
        }
        output.collect(element.replace(record, record.time()));
        if (!policy.arrival()) {
            newest.see(record.time(), now(), policy);
            advanceTo(clock.watermarkBehind(newest.believed()));
        }
    }

    private void tick() {
        long now = now();
        quiet += TICK;
        if (policy.arrival()) {
            advanceTo(now - 1);
        } else {
            List<Standing> input = List.of(new Standing("the input", newest, quiet));
            InputClock.Reading reading = clock.read(input, now);
            advanceTo(reading.watermark());
            advice.on(reading, input, now)
                    .ifPresent(text -> output.collect(new StreamRecord<>(new Decoded.Note(text, 0))));
        }
    }

    private void advanceTo(long time) {
        if (pastBacklog && time > watermark) {
            watermark = time;
            output.emitWatermark(new Watermark(time));
        }
    }

    /** Any watermark from the source says that its backlog is through. Only the last one passes. */
    @Override
    public void processWatermark(Watermark mark) {
        pastBacklog = true;
        if (mark.getTimestamp() == Long.MAX_VALUE) {
            advanceTo(Long.MAX_VALUE);
        }
    }

    private long now() {
        return getProcessingTimeService().getCurrentProcessingTime();
    }
}
