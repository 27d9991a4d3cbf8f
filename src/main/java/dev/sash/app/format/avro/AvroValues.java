package dev.sash.app.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.format.binary.CellWriter;
import dev.sash.app.format.binary.ValueReader;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import java.util.List;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Readers of Avro's single values, with their logical types. */
final class AvroValues {
    private static final int MILLIS = 1000;
    private static final int MICROS = 1_000_000;
    private static final int NANOS = 1_000_000_000;

    private AvroValues() {}

    static ValueReader skipping(Schema schema) {
        return switch (schema.getType()) {
            case INT, LONG, ENUM -> WireInput::varint;
            case STRING, BYTES -> in -> in.skip(in.zigZag());
            default -> {
                int size = size(schema);
                yield in -> in.skip(size);
            }
        };
    }

    private static int size(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> 0;
            case BOOLEAN -> 1;
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            default -> schema.getFixedSize();
        };
    }

    static ValueReader writing(Schema schema, CellWriter out) {
        return switch (schema.getType()) {
            case NULL -> in -> out.missing();
            case BOOLEAN -> in -> out.flag(in.littleEndian(1) != 0);
            case ENUM -> symbol(schema.getEnumSymbols(), out);
            case FLOAT -> in -> out.ofFloat(Float.intBitsToFloat((int) in.littleEndian(Float.BYTES)));
            case DOUBLE -> in -> out.ofDouble(Double.longBitsToDouble(in.littleEndian(Double.BYTES)));
            case STRING -> in -> out.text(in.bytes(), in.skip(in.zigZag()), in.position());
            case INT, LONG -> whole(schema, out);
            default -> bytes(schema, out);
        };
    }

    private static ValueReader symbol(List<String> symbols, CellWriter out) {
        byte[][] texts = symbols.stream().map(symbol -> symbol.getBytes(UTF_8)).toArray(byte[][]::new);
        return in -> {
            byte[] text = texts[choice(in, texts.length)];
            out.text(text, 0, text.length);
        };
    }

    /** The position of a union's branch or an enum's symbol. */
    static int choice(WireInput in, int count) throws UnreadableException {
        long index = in.zigZag();
        if (index < 0 || index >= count) {
            throw new UnreadableException("a union or an enum has no choice number " + index);
        }
        return (int) index;
    }

    private static ValueReader whole(Schema schema, CellWriter out) {
        return switch (logicalName(schema)) {
            case "date" -> in -> out.date(in.zigZag());
            case "time-millis" -> in -> out.timeOfDay(in.zigZag(), MILLIS);
            case "time-micros" -> in -> out.timeOfDay(in.zigZag(), MICROS);
            case "timestamp-millis" -> in -> time(in.zigZag(), MILLIS, true, out);
            case "timestamp-micros" -> in -> time(in.zigZag(), MICROS, true, out);
            case "timestamp-nanos" -> in -> time(in.zigZag(), NANOS, true, out);
            case "local-timestamp-millis" -> in -> time(in.zigZag(), MILLIS, false, out);
            case "local-timestamp-micros" -> in -> time(in.zigZag(), MICROS, false, out);
            case "local-timestamp-nanos" -> in -> time(in.zigZag(), NANOS, false, out);
            default -> in -> out.whole(in.zigZag());
        };
    }

    private static void time(long count, int perSecond, boolean utc, CellWriter out) {
        out.time(Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (NANOS / perSecond), utc);
    }

    private static ValueReader bytes(Schema schema, CellWriter out) {
        int size = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            int scale = decimal.getScale();
            return in -> out.decimal(in.bytes(), in.skip(size < 0 ? in.zigZag() : size), in.position(), scale);
        }
        return switch (logicalName(schema)) {
            case "big-decimal" ->
                in -> {
                    in.zigZag();
                    out.decimal(in.bytes(), in.skip(in.zigZag()), in.position(), (int) in.zigZag());
                };
            case "uuid" -> in -> out.text(new UUID(bigEndian(in), bigEndian(in)).toString());
            default -> in -> out.hex(in.bytes(), in.skip(size < 0 ? in.zigZag() : size), in.position());
        };
    }

    private static long bigEndian(WireInput in) throws UnreadableException {
        return Long.reverseBytes(in.littleEndian(Long.BYTES));
    }

    private static String logicalName(Schema schema) {
        LogicalType type = schema.getLogicalType();
        return type == null ? "" : type.getName();
    }
}
