package dev.sash.app.jobs;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Event;
import dev.sash.app.model.Projection;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import dev.sash.time.WindowDefinition;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** A pipeline that is handed its input and returns its outputs. It knows nothing of files, Kafka or flags. */
public interface Job {
    /**
     * What a job gives. Every event is either in the rows or in {@code late}.
     *
     * @param partlyLate counts of events that missed some of their windows but not all
     */
    record Outputs(
            DataStream<Row> rows,
            DataStream<Reject> late,
            DataStream<Long> partlyLate,
            @Nullable DataStream<Row> alerts) {}

    Projection projection();

    Columns columns();

    /** The grid that the job's windows lie on or are cut at, if any. Events in its gaps never reach the job. */
    @Nullable
    WindowDefinition grid();

    /** Whether a row also tells of the window before its own. */
    default boolean looksBack() {
        return false;
    }

    /** What gives saved state its meaning, by flag, each spelled one way. A restore under other values is refused. */
    Map<String, String> stateSettings();

    /** Builds the pipeline on events that have timestamps and watermarks. */
    Outputs apply(DataStream<Event> events, boolean endless);
}
