package dev.sash.app.jobs;

import dev.sash.app.aggregate.Aggregates;
import dev.sash.app.aggregate.Values;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Row;
import dev.sash.app.query.AlertThreshold;
import dev.sash.app.query.TrendQuestion;
import dev.sash.app.query.Windowing;
import dev.sash.function.Change;
import dev.sash.function.Trend;
import dev.sash.function.WindowResult;
import java.math.BigDecimal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Sets each value beside the one before, and picks out the alerts. */
record TrendJob(TrendQuestion question, WindowProbe probe) implements Job {

    @Override
    public Results apply(DataStream<Batch> events, boolean endless) {
        Windowing windowing = question.windowing();
        SingleOutputStreamOperator<WindowResult<String, @Nullable Object[]>> totals =
                WindowStage.aggregate(events, question, probe);
        Trend<String, @Nullable Object[]> trend = Trend.over(windowing.grids());
        OutputTag<WindowResult<String, Change<@Nullable Object[]>>> alerting = new OutputTag<>(
                "alerts", WindowResult.type(Types.STRING, Change.type(Aggregates.RESULT_TYPE), windowing.assigner()));
        AlertThreshold threshold = question.alert();
        if (threshold != null) {
            trend = trend.alertWhen(change -> isAlert(change, threshold), alerting);
        }
        SelectStage select = new SelectStage(question);
        SingleOutputStreamOperator<WindowResult<String, Change<@Nullable Object[]>>> changes =
                trend.applyAfterFastPath(select.withColumns(totals), "trend");
        SelectStage.RowMaker rows = SelectStage.rowsOf(question.shape());
        Results results = select.finish(cellsOf(changes, totals.getType()), rows, totals);
        if (threshold == null) {
            return results;
        }
        DataStream<Row> alerts =
                rows.rows(select.all(cellsOf(changes.getSideOutput(alerting), totals.getType())), true);
        return new Results(results.rows(), results.late(), results.partlyLate(), alerts);
    }

    private static DataStream<WindowResult<String, @Nullable Object[]>> cellsOf(
            DataStream<WindowResult<String, Change<@Nullable Object[]>>> changes,
            TypeInformation<WindowResult<String, @Nullable Object[]>> type) {
        return changes.map(
                        result -> result.with(cellsOf(result.requireValue()), result.timing(), result.revision()), type)
                .name("Changes");
    }

    /** The two added columns come after the one that is followed. */
    private static @Nullable Object[] cellsOf(Change<@Nullable Object[]> change) {
        @Nullable Object[] now = change.now();
        @Nullable Object[] cells = new Object[now.length + 2];
        cells[0] = now[0];
        cells[1] = previousOf(change);
        cells[2] = Values.normalize(differenceOf(change));
        System.arraycopy(now, 1, cells, 3, now.length - 1);
        return cells;
    }

    private static boolean isAlert(Change<@Nullable Object[]> change, AlertThreshold threshold) {
        BigDecimal difference = differenceOf(change);
        return difference != null
                && previousOf(change) instanceof Number previous
                && threshold.isPassedBy(difference, Values.decimal(previous));
    }

    private static @Nullable Object previousOf(Change<@Nullable Object[]> change) {
        @Nullable Object[] previous = change.previous();
        return previous == null ? null : previous[0];
    }

    private static @Nullable BigDecimal differenceOf(Change<@Nullable Object[]> change) {
        return change.now()[0] instanceof Number now && previousOf(change) instanceof Number previous
                ? Values.decimal(now).subtract(Values.decimal(previous))
                : null;
    }
}
