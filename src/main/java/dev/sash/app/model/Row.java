package dev.sash.app.model;

import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * One result. Never changed once made.
 *
 * @param key packed by {@link Keys}
 * @param cells one per {@link Columns#values}, each of a kind that {@link Cells} writes
 * @param withdrawn an earlier row of this identity no longer holds: a superseded session, or a rank that fell away
 */
public record Row(
        String key, long start, long end, @Nullable Object[] cells, boolean withdrawn) {
    public static final TypeInformation<Row> TYPE = new CodecType<>(Row.class, new Bytes());

    public static final class Bytes implements Codec<Row> {
        private static final long serialVersionUID = 1L;

        @Override
        public void write(Row row, DataOutputView out) throws IOException {
            StringValue.writeString(row.key, out);
            out.writeLong(row.start);
            out.writeLong(row.end);
            Cells.writeAll(row.cells, out);
            out.writeBoolean(row.withdrawn);
        }

        @Override
        public Row read(DataInputView in, int version) throws IOException {
            return new Row(
                    StringValue.readString(in), in.readLong(), in.readLong(), Cells.readAll(in), in.readBoolean());
        }
    }
}
