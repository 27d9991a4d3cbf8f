package dev.sash.function;

import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner.WindowAssignerContext;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** A {@link Ranking} of windows that fire once: a {@link Shortlist} per subtask, merged in a plain Flink window. */
final class FinalRanking {
    private FinalRanking() {}

    static <K, V> DataStream<Ranked<K, V>> of(
            Ranking<K, V> ranking, DataStream<WindowResult<K, V>> results, String uid) {
        DataStream<WindowResult<K, V>> shortlists =
                new Shortlist<>(ranking).chainTo(results, results.getType(), uid + "-shortlist");
        TypeInformation<List<WindowResult<K, V>>> list = Types.LIST(results.getType());
        TypeInformation<Ranked<K, V>> ranked = Ranked.type(results.getType());
        SingleOutputStreamOperator<Ranked<K, V>> merged = ranking.isGrouped() || RecordTypes.hasSize(results.getType())
                ? shortlists
                        .keyBy(ranking::rankingKeyOf, Ranking.rankingKeyType())
                        .window(new OwnWindow())
                        .aggregate(ranking.best, new NumberGroup<>(ranking.best), list, list, ranked)
                : shortlists
                        .windowAll(new OwnWindow())
                        .aggregate(ranking.best, new UngroupedRanking<>(ranking.best), list, list, ranked);
        return merged.name(uid).uid(uid);
    }

    /** A result's timestamp would not do: it lies in every sliding window that overlaps its own. */
    private static final class OwnWindow extends WindowAssigner<WindowResult<?, ?>, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public Collection<TimeWindow> assignWindows(
                WindowResult<?, ?> result, long time, WindowAssignerContext context) {
            return List.of(result.window());
        }

        @Override
        @SuppressWarnings("unchecked") // The trigger never looks at an element.
        public Trigger<WindowResult<?, ?>, TimeWindow> getDefaultTrigger() {
            return (Trigger<WindowResult<?, ?>, TimeWindow>) (Trigger<?, TimeWindow>) EventTimeTrigger.create();
        }

        @Override
        public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
            return new TimeWindow.Serializer();
        }

        @Override
        public boolean isEventTime() {
            return true;
        }
    }

    private static final class NumberGroup<K, V, C>
            extends ProcessWindowFunction<List<WindowResult<K, V>>, Ranked<K, V>, C, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final TopN<WindowResult<K, V>> top;

        NumberGroup(TopN<WindowResult<K, V>> top) {
            this.top = top;
        }

        @Override
        public void process(
                C rankingKey, Context context, Iterable<List<WindowResult<K, V>>> best, Collector<Ranked<K, V>> out) {
            Ranked.number(best.iterator().next(), top).forEach(out::collect);
        }
    }
}
