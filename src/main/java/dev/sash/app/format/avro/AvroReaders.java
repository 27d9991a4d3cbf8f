package dev.sash.app.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.format.binary.CellWriter;
import dev.sash.app.format.binary.FieldPath;
import dev.sash.app.format.binary.MessageReader;
import dev.sash.app.format.binary.ValueReader;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Turns the schema that records were written with into a reader of the job's fields, which passes over all others. */
final class AvroReaders {
    private static final int MOST_NAMES = 1000;

    private interface ItemReader {
        void read(WireInput in, long index) throws UnreadableException;
    }

    /** A record may contain itself, so each one's unused reader is made once. */
    private final IdentityHashMap<Schema, ValueReader> unusedRecords = new IdentityHashMap<>();

    private final FieldPath unused = FieldPath.top(new Fields(List.of()), new HashSet<>());

    private AvroReaders() {}

    static MessageReader of(Schema schema, Fields fields) {
        Set<String> found = new HashSet<>();
        ValueReader body = new AvroReaders().reader(schema, FieldPath.top(fields, found));
        Set<String> names = new LinkedHashSet<>();
        addNames(schema, "", new ArrayList<>(), names);
        return new MessageReader(body, found, List.copyOf(names));
    }

    private ValueReader reader(Schema schema, FieldPath path) {
        CellWriter out = path.writer();
        return switch (schema.getType()) {
            case UNION ->
                union(schema.getTypes().stream()
                        .map(branch -> reader(branch, path))
                        .toArray(ValueReader[]::new));
            case RECORD -> structure(record(schema, path), out);
            case ARRAY -> structure(array(schema.getElementType(), path), out);
            case MAP -> structure(map(schema.getValueType(), path), out);
            default -> out == null ? AvroValues.skipping(schema) : AvroValues.writing(schema, out);
        };
    }

    private static ValueReader structure(ValueReader members, @Nullable CellWriter out) {
        return out == null
                ? members
                : in -> {
                    out.structure();
                    members.read(in);
                };
    }

    private static ValueReader union(ValueReader[] branches) {
        return in -> branches[AvroValues.choice(in, branches.length)].read(in);
    }

    private ValueReader record(Schema schema, FieldPath path) {
        if (!path.isUsed() && unusedRecords.containsKey(schema)) {
            return unusedRecords.get(schema);
        }
        ValueReader[] members = new ValueReader[schema.getFields().size()];
        ValueReader record = in -> {
            in.descend();
            for (ValueReader member : members) {
                member.read(in);
            }
            in.ascend();
        };
        if (!path.isUsed()) {
            unusedRecords.put(schema, record);
        }
        for (Schema.Field field : schema.getFields()) {
            members[field.pos()] = member(schema, field, path);
        }
        return record;
    }

    /** A field that was renamed is still found by its old name, which is an alias. */
    private ValueReader member(Schema record, Schema.Field field, FieldPath path) {
        Stream<String> oldNames = field.aliases().stream().filter(alias -> record.getField(alias) == null);
        List<ValueReader> readers = Stream.concat(Stream.of(field.name()), oldNames)
                .map(path::child)
                .filter(FieldPath::isUsed)
                .map(used -> reader(field.schema(), used))
                .toList();
        return readers.isEmpty() ? reader(field.schema(), unused) : ValueReader.ofAll(readers);
    }

    private ValueReader array(Schema items, FieldPath path) {
        ValueReader other = reader(items, unused);
        int[] indexes = path.indexes();
        ValueReader[] used = Arrays.stream(indexes)
                .mapToObj(index -> reader(items, path.child(String.valueOf(index))))
                .toArray(ValueReader[]::new);
        return blocks((in, index) -> {
            int i = 0;
            while (i < used.length && indexes[i] != index) {
                i++;
            }
            (i < used.length ? used[i] : other).read(in);
        });
    }

    private ValueReader map(Schema values, FieldPath path) {
        ValueReader other = reader(values, unused);
        byte[][] keys = path.steps().stream().map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
        ValueReader[] used = path.steps().stream()
                .map(key -> reader(values, path.child(key)))
                .toArray(ValueReader[]::new);
        return blocks((in, index) -> {
            int from = in.skip(in.zigZag());
            int i = 0;
            while (i < used.length && !Arrays.equals(keys[i], 0, keys[i].length, in.bytes(), from, in.position())) {
                i++;
            }
            (i < used.length ? used[i] : other).read(in);
        });
    }

    /** Items come in blocks. Each starts with their count, which is negative if the size in bytes follows it. */
    private static ValueReader blocks(ItemReader items) {
        return in -> {
            long index = 0;
            for (long count = in.zigZag(); count != 0; count = in.zigZag()) {
                if (count < 0) {
                    in.zigZag();
                }
                for (long left = Math.abs(count); left != 0; left--) {
                    int before = in.position();
                    items.read(in, index++);
                    // A null takes no bytes, so the end of the record does not stop a wrong count of them.
                    if (in.position() == before) {
                        break;
                    }
                }
            }
        };
    }

    private static void addNames(Schema schema, String path, List<Schema> around, Set<String> names) {
        if (schema.isUnion()) {
            schema.getTypes().stream()
                    .filter(branch -> branch.getType() != Schema.Type.NULL)
                    .forEach(branch -> addNames(branch, path, around, names));
        } else if (schema.getType() != Schema.Type.RECORD || around.contains(schema) || names.size() > MOST_NAMES) {
            names.add(path);
        } else {
            around.add(schema);
            for (Schema.Field field : schema.getFields()) {
                addNames(field.schema(), (path.isEmpty() ? "" : path + ".") + field.name(), around, names);
            }
            around.remove(schema);
        }
    }
}
