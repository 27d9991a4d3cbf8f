package dev.sash.app.jobs.dedupe;

import dev.sash.app.display.TextBuffer;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Event;
import dev.sash.runtime.batch.TimeOrderReceiver;
import dev.sash.runtime.batch.TimeOrderSender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;

/** For BATCH mode: passes on the earliest event of each id. It holds the ids of one shard at a time. */
final class FirstOfWholeInput extends KeyedProcessFunction<Integer, Tuple2<Integer, byte[]>, Event> {
    private static final long serialVersionUID = 1L;

    private static final Event.Bytes EVENTS = new Event.Bytes();

    private transient TimeOrderReceiver inTimeOrder;

    /** For each id, how many came before it. */
    private transient SeenIds seen;

    private transient long ids;

    /** The events whose ids first came in the current millisecond, within which events are in no order. */
    private transient List<Event> newest;

    private transient long millisecond;
    private transient List<Event> firsts;
    private transient long duplicates;

    static SingleOutputStreamOperator<Event> applyTo(DataStream<Batch> input, IdFields ids) {
        return new Sender(ids).shuffle(input).process(new FirstOfWholeInput(), Event.TYPE);
    }

    @Override
    public void open(OpenContext context) {
        seen = new SeenIds();
        newest = new ArrayList<>();
        firsts = new ArrayList<>();
        TextBuffer id = new TextBuffer(0);
        inTimeOrder = new TimeOrderReceiver((time, in) -> {
            id.setLength(0);
            id.reserve(in.readInt());
            in.readFully(id.array(), 0, id.length());
            take(id, EVENTS.read(in, EVENTS.version()));
        });
    }

    private void take(TextBuffer id, Event event) {
        if (event.time() != millisecond) {
            settle();
            millisecond = event.time();
        }
        if (id.length() == 0) {
            firsts.add(event);
            return;
        }
        long rival = seen.putIfAbsent(id, ids);
        if (rival == SeenIds.ABSENT) {
            ids++;
            newest.add(event);
            return;
        }
        duplicates++;
        long place = rival - (ids - newest.size());
        if (place >= 0 && Deduplicated.isBefore(event, newest.get((int) place))) {
            newest.set((int) place, event);
        }
    }

    private void settle() {
        firsts.addAll(newest);
        newest.clear();
    }

    @Override
    public void processElement(Tuple2<Integer, byte[]> parcel, Context context, Collector<Event> out) throws Exception {
        context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
        inTimeOrder.add(parcel.f1);
        giveFirsts(out);
    }

    /** BATCH mode calls this after a shard's last parcel. */
    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
        inTimeOrder.finish();
        settle();
        giveFirsts(out);
        context.output(Deduplicated.DUPLICATES, duplicates);
        duplicates = 0;
        seen = new SeenIds();
    }

    private void giveFirsts(Collector<Event> out) {
        firsts.forEach(out::collect);
        firsts.clear();
    }

    private static final class Sender extends TimeOrderSender<Batch> {
        private static final long serialVersionUID = 1L;

        private final IdFields ids;

        Sender(IdFields ids) {
            this.ids = ids;
        }

        @Override
        public void processElement(StreamRecord<Batch> element) throws IOException {
            Batch batch = element.getValue();
            Batch own = ids.removeFrom(batch);
            TextBuffer id = new TextBuffer(0);
            for (int i = 0; i < batch.events().size(); i++) {
                int row = batch.events().rows()[i];
                Event event = own.event(row);
                DataOutputView item = next(ids.write(batch, row, id), event.time());
                item.writeInt(id.length());
                item.write(id.array(), 0, id.length());
                EVENTS.write(event, item);
            }
        }
    }
}
