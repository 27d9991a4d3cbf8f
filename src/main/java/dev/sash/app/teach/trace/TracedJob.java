package dev.sash.app.teach.trace;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Event;
import dev.sash.app.model.Row;
import dev.sash.trigger.PaneTrigger;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

public record TracedJob<ACC, V>(
        WindowAssigner<Object, TimeWindow> assigner,
        PaneTrigger<Object> trigger,
        AggregateFunction<Event, ACC, V> aggregate,
        TypeInformation<ACC> accumulatorType,
        ProcessWindowFunction<V, Row, String, TimeWindow> rows,
        Columns columns) {}
