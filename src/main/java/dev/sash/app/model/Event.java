package dev.sash.app.model;

import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * A record's time and the fields that the job uses. Never changed once made.
 *
 * @param key packed by {@link Keys}
 * @param values as the job's {@link Projection} asked for them
 */
public record Event(long time, String key, @Nullable Object[] values, Original original) implements Decoded {
    public static final TypeInformation<Event> TYPE = new CodecType<>(Event.class, new Bytes());

    public static final class Bytes implements Codec<Event> {
        private static final long serialVersionUID = 1L;

        @Override
        public void write(Event event, DataOutputView out) throws IOException {
            out.writeLong(event.time);
            StringValue.writeString(event.key, out);
            Cells.writeAll(event.values, out);
            StringValue.writeString(event.original.origin(), out);
            StringValue.writeString(event.original.text(), out);
        }

        @Override
        public Event read(DataInputView in, int version) throws IOException {
            return new Event(
                    in.readLong(),
                    StringValue.readString(in),
                    Cells.readAll(in),
                    new Original.Written(StringValue.readString(in), StringValue.readString(in)));
        }
    }
}
