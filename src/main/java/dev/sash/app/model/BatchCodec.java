package dev.sash.app.model;

import dev.sash.app.column.Column;
import dev.sash.app.column.Dictionary;
import dev.sash.app.column.LongMap;
import dev.sash.app.column.PackedDecimal;
import dev.sash.app.column.Selection;
import dev.sash.app.column.TextColumn;
import dev.sash.app.column.TimeColumn;
import dev.sash.app.column.ValueColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;

/** The bytes of a {@link Batch}, column by column. Each record keeps its row. */
public final class BatchCodec implements Codec<Batch> {
    private static final long serialVersionUID = 1L;
    private static final Reject.Bytes REJECTS = new Reject.Bytes();

    private record ReadOrigins(long[] splits, long[] positions, OriginalRecord[] originals) implements Origins {
        @Override
        public long split(int row) {
            return splits[row];
        }

        @Override
        public long position(int row) {
            return positions[row];
        }

        @Override
        public OriginalRecord original(int row) {
            return originals[row];
        }
    }

    @Override
    public void write(Batch batch, DataOutputView out) throws IOException {
        Selection events = batch.events();
        out.writeInt(batch.size());
        writeRows(events, out);
        writeRows(batch.filtered(), out);
        writeNumbers(events, row -> batch.times().millis()[row], out);
        writeNumbers(batch.filtered(), row -> batch.times().millis()[row], out);
        writeNumbers(events, batch.times()::nanos, out);
        writeTexts(events, batch.keys(), out);
        out.writeInt(batch.values().size());
        for (Column column : batch.values()) {
            out.writeBoolean(column instanceof TextColumn);
            if (column instanceof TextColumn texts) {
                writeTexts(events, texts, out);
            } else {
                writeValues(events, (ValueColumn) column, out);
            }
        }
        writeOrigins(events, batch.origins(), out);
        out.writeInt(batch.rejects().size());
        for (Map.Entry<Integer, Reject> reject : batch.rejects().entrySet()) {
            out.writeInt(reject.getKey());
            REJECTS.write(reject.getValue(), out);
        }
    }

    @Override
    public Batch read(DataInputView in, int version) throws IOException {
        int size = in.readInt();
        Selection events = readRows(in);
        Selection filtered = readRows(in);
        TimeColumn times = new TimeColumn(size);
        Arrays.fill(times.millis(), TimeColumn.MISSING);
        readNumbers(events, times.millis(), in);
        readNumbers(filtered, times.millis(), in);
        long[] nanos = readNumbers(events, new long[size], in);
        for (int row = 0; row < size; row++) {
            times.setNanos(row, (int) nanos[row]);
        }
        TextColumn keys = readTexts(events, size, in);
        List<Column> values = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            values.add(in.readBoolean() ? readTexts(events, size, in) : readValues(events, size, in));
        }
        Origins origins = readOrigins(events, size, in);
        SortedMap<Integer, Reject> rejects = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            rejects.put(in.readInt(), REJECTS.read(in, REJECTS.version()));
        }
        return new Batch(size, times, events, keys, values, origins, filtered, rejects);
    }

    /** As the number of rows that were left out before each. */
    private static void writeRows(Selection rows, DataOutputView out) throws IOException {
        out.writeInt(rows.size());
        writeNumbers(Selection.first(rows.size()), i -> rows.rows()[i] - i, out);
    }

    private static Selection readRows(DataInputView in) throws IOException {
        int[] rows = new int[in.readInt()];
        long[] leftOut = readNumbers(Selection.first(rows.length), new long[rows.length], in);
        Arrays.setAll(rows, i -> i + (int) leftOut[i]);
        return new Selection(rows, rows.length);
    }

    /** As the least of them, and then how far above it each lies, in as few bytes as the greatest needs. */
    private static void writeNumbers(Selection rows, IntToLongFunction ofRow, DataOutputView out) throws IOException {
        long[] numbers = new long[rows.size()];
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = ofRow.applyAsLong(rows.rows()[i]);
            least = Math.min(least, numbers[i]);
            greatest = Math.max(greatest, numbers[i]);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(greatest - least) / Byte.SIZE;
        byte[] bytes = new byte[width * numbers.length];
        for (int place = 0, at = 0; place < width; place++) {
            for (long number : numbers) {
                bytes[at++] = (byte) ((number - least) >>> (Byte.SIZE * place));
            }
        }
        out.writeLong(least);
        out.writeByte(width);
        out.write(bytes);
    }

    /** Fills the given rows of the array, and returns it. */
    private static long[] readNumbers(Selection rows, long[] byRow, DataInputView in) throws IOException {
        long least = in.readLong();
        int width = in.readByte();
        byte[] bytes = new byte[width * rows.size()];
        in.readFully(bytes);
        for (int i = 0; i < rows.size(); i++) {
            long number = least;
            for (int place = 0; place < width; place++) {
                number += (bytes[place * rows.size() + i] & 0xffL) << (Byte.SIZE * place);
            }
            byRow[rows.rows()[i]] = number;
        }
        return byRow;
    }

    /** With a dictionary of only the texts that these rows have. */
    private static void writeTexts(Selection rows, TextColumn column, DataOutputView out) throws IOException {
        LongMap ownIds = new LongMap();
        ownIds.put(Dictionary.MISSING, Dictionary.MISSING);
        for (int i = 0; i < rows.size(); i++) {
            int id = column.ids()[rows.rows()[i]];
            if (ownIds.get(id) == LongMap.ABSENT) {
                ownIds.put(id, ownIds.size());
                StringValue.writeString(column.dictionary().get(id), out);
            }
        }
        StringValue.writeString(null, out);
        writeNumbers(rows, row -> ownIds.get(column.ids()[row]), out);
    }

    private static TextColumn readTexts(Selection rows, int size, DataInputView in) throws IOException {
        TextColumn column = new TextColumn(new int[size], new Dictionary());
        for (String text = StringValue.readString(in); text != null; text = StringValue.readString(in)) {
            column.dictionary().add(text);
        }
        long[] ids = readNumbers(rows, new long[size], in);
        Arrays.setAll(column.ids(), row -> (int) ids[row]);
        return column;
    }

    private static void writeValues(Selection rows, ValueColumn column, DataOutputView out) throws IOException {
        writeNumbers(rows, row -> column.packed()[row], out);
        Selection others = rows.whereEqual(column.packed(), PackedDecimal.NONE, true);
        for (int i = 0; i < others.size(); i++) {
            Cells.write(column.get(others.rows()[i]), out);
        }
    }

    private static ValueColumn readValues(Selection rows, int size, DataInputView in) throws IOException {
        ValueColumn column = new ValueColumn(size);
        Selection others = rows.whereEqual(readNumbers(rows, column.packed(), in), PackedDecimal.NONE, true);
        for (int i = 0; i < others.size(); i++) {
            column.set(others.rows()[i], Cells.read(in));
        }
        return column;
    }

    private static void writeOrigins(Selection rows, Origins origins, DataOutputView out) throws IOException {
        writeNumbers(rows, origins::split, out);
        writeNumbers(rows, origins::position, out);
        Selection kept = rows.where(row -> !OriginalRecord.NOT_KEPT.equals(origins.original(row)));
        writeRows(kept, out);
        for (int i = 0; i < kept.size(); i++) {
            OriginalRecord original = origins.original(kept.rows()[i]);
            StringValue.writeString(original.origin(), out);
            StringValue.writeString(original.text(), out);
        }
    }

    private static Origins readOrigins(Selection rows, int size, DataInputView in) throws IOException {
        long[] splits = readNumbers(rows, new long[size], in);
        long[] positions = readNumbers(rows, new long[size], in);
        OriginalRecord[] originals = new OriginalRecord[size];
        Arrays.fill(originals, OriginalRecord.NOT_KEPT);
        Selection kept = readRows(in);
        for (int i = 0; i < kept.size(); i++) {
            originals[kept.rows()[i]] =
                    new OriginalRecord.Written(StringValue.readString(in), StringValue.readString(in));
        }
        return new ReadOrigins(splits, positions, originals);
    }
}
