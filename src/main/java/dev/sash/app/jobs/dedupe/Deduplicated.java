package dev.sash.app.jobs.dedupe;

import dev.sash.app.display.Decimals;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Event;
import dev.sash.app.model.Keys;
import dev.sash.app.query.Deduplication;
import dev.sash.app.query.Question;
import dev.sash.internal.Chaining;
import dev.sash.internal.ExecutionMode;
import java.util.Objects;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * An input without its duplicates.
 *
 * @param firsts the events that count, without the fields of their ids
 * @param duplicates counts of the others
 */
public record Deduplicated(DataStream<Event> firsts, DataStream<Long> duplicates) {
    static final OutputTag<Long> DUPLICATES = new OutputTag<>("duplicates", Types.LONG);

    /** The id of a record that has none. */
    static final String NO_ID = "";

    /** Takes batches in which the id's fields follow the question's own values. */
    public static Deduplicated of(DataStream<Batch> input, Question question, Deduplication settings, boolean endless) {
        int ownValues = question.projection().values().size();
        DataStream<Tuple2<String, Event>> withIds = Chaining.chain(
                input,
                "Ids",
                Types.TUPLE(Types.STRING, Event.TYPE),
                new StreamFlatMap<>(new WithIds(ownValues, settings.fields().size())));
        SingleOutputStreamOperator<Event> firsts = ExecutionMode.isBatch(input)
                ? FirstOfWholeInput.applyTo(withIds)
                : endless
                        ? byId(withIds)
                                .process(new FirstToArrive(settings.keptFor().millis()), Event.TYPE)
                        : byId(withIds).transform("Dedupe", Event.TYPE, new FirstOfReplay());
        firsts.name("Dedupe").uid("dedupe");
        return new Deduplicated(firsts, firsts.getSideOutput(DUPLICATES));
    }

    private static KeyedStream<Tuple2<String, Event>, String> byId(DataStream<Tuple2<String, Event>> withIds) {
        return withIds.keyBy(record -> record.f0, Types.STRING);
    }

    /** The {@link #firsts}, as a job takes them. */
    public DataStream<Batch> batches() {
        return Chaining.chain(firsts, "Batches", Batch.BATCH_TYPE, new EventBatcher());
    }

    /** Whether one record comes before another in a finite input. */
    static boolean isBefore(Event a, Event b) {
        return a.time() != b.time() ? a.time() < b.time() : a.order().compareTo(b.order()) < 0;
    }

    private record WithIds(int ownValues, int idFields) implements FlatMapFunction<Batch, Tuple2<String, Event>> {
        @Override
        public void flatMap(Batch batch, Collector<Tuple2<String, Event>> out) {
            Batch own = new Batch(
                    batch.size(),
                    batch.times(),
                    batch.events(),
                    batch.keys(),
                    batch.values().subList(0, ownValues),
                    batch.origins(),
                    batch.filtered(),
                    batch.rejects());
            @Nullable String[] fields = new String[idFields];
            for (int i = 0; i < batch.events().size(); i++) {
                int row = batch.events().rows()[i];
                boolean hasId = false;
                for (int field = 0; field < idFields; field++) {
                    Object value = batch.values().get(ownValues + field).get(row);
                    fields[field] =
                            value instanceof Number number ? Decimals.toText(number) : Objects.toString(value, null);
                    hasId |= value != null;
                }
                out.collect(Tuple2.of(hasId ? Keys.pack(fields) : NO_ID, own.event(row)));
            }
        }
    }
}
