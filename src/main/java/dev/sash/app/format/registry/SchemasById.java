package dev.sash.app.format.registry;

import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import dev.sash.app.model.Setting;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Confluent's framing, a zero byte and a schema's id, and keeps what was made of each schema. */
public final class SchemasById<T> {
    public interface Compiler<T> {
        T compile(RegisteredSchema schema) throws UnreadableException;
    }

    /** Short, since an id that is unknown now may be on its way to this node of the registry. */
    private static final Duration PROBLEMS_KEPT_FOR = Duration.ofSeconds(1);

    private final SchemaRegistry registry;
    private final RegisteredSchema.Type type;
    private final Compiler<T> compiler;
    private final Map<Integer, T> compiled = new HashMap<>();
    private final Map<Integer, UnreadableException> problems = new HashMap<>();
    private long problemsSince = System.nanoTime();
    private int lastId;
    private @Nullable T last;

    public SchemasById(SchemaRegistry registry, RegisteredSchema.Type type, Compiler<T> compiler) {
        this.registry = registry;
        this.type = type;
        this.compiler = compiler;
    }

    /** Throws {@link RegistryUnavailableException} if the schema is new and the registry does not answer. */
    public T namedBy(WireInput in) throws UnreadableException {
        if (in.remaining() <= Integer.BYTES || in.littleEndian(1) != 0) {
            throw new UnreadableException("the message does not start with a zero byte and a schema's id, as those of"
                    + " a schema registry do; for messages without them, give " + Setting.SCHEMA);
        }
        int id = Integer.reverseBytes((int) in.littleEndian(Integer.BYTES));
        if (last == null || id != lastId) {
            T known = compiled.get(id);
            last = known != null ? known : fetchUnlessJustFailed(id);
            lastId = id;
        }
        return last;
    }

    private T fetchUnlessJustFailed(int id) throws UnreadableException {
        if (System.nanoTime() - problemsSince > PROBLEMS_KEPT_FOR.toNanos()) {
            problems.clear();
            problemsSince = System.nanoTime();
        }
        UnreadableException problem = problems.get(id);
        if (problem != null) {
            throw problem;
        }
        try {
            T schema = fetch(id);
            compiled.put(id, schema);
            return schema;
        } catch (UnreadableException e) {
            problems.put(id, e);
            throw e;
        }
    }

    private T fetch(int id) throws UnreadableException {
        RegisteredSchema schema = id < 0 ? null : registry.schema(id, type);
        if (schema == null) {
            throw new UnreadableException("the schema registry has no schema with the id " + id);
        }
        if (!schema.type().equals(type.name())) {
            throw new UnreadableException("schema " + id + " is " + schema.type() + ", but " + Setting.INPUT_FORMAT
                    + " is " + type.name().toLowerCase(Locale.ROOT));
        }
        try {
            return compiler.compile(schema);
        } catch (UnreadableException e) {
            throw new UnreadableException("schema " + id + " cannot be read: " + e.getMessage());
        }
    }
}
