package dev.sash.app.format.binary;

import dev.sash.app.format.json.JsonRecords;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.RecordParser;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import dev.sash.app.model.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks a job's fields from binary messages. A field that a message's schema lacks is missing. */
public final class MessageParser implements RecordParser {
    /** Finds the reader for a message, and passes over the bytes that name its schema. */
    public interface Schemas {
        MessageReader readerFor(WireInput in) throws UnreadableException;
    }

    private final Fields fields;
    private final Schemas schemas;
    private final boolean framed;
    private final WireInput in = new WireInput();
    private final List<String> unseen;
    private final Set<String> names = new LinkedHashSet<>();
    private final Set<ValueReader> known = new HashSet<>();
    private @Nullable ValueReader last;

    private MessageParser(Fields fields, Schemas schemas, boolean framed) {
        this.fields = fields;
        this.schemas = schemas;
        this.framed = framed;
        this.unseen = new ArrayList<>(fields.required());
    }

    /** For messages that each name their schema. */
    public static MessageParser ofFramed(Fields fields, Schemas schemas) {
        return new MessageParser(fields, schemas, true);
    }

    /** For messages of one schema, which has to have all of the fields. */
    public static MessageParser ofPlain(Fields fields, MessageReader reader, String schemaName) {
        for (String name : fields.required()) {
            if (!reader.found().contains(name)) {
                throw Fields.unknown(name, schemaName, reader.names(), "");
            }
        }
        return new MessageParser(fields, in -> reader, false);
    }

    @Override
    public boolean parse(byte[] bytes, int from, int to) throws UnreadableException {
        fields.clear();
        in.start(bytes, from, to);
        MessageReader reader = schemas.readerFor(in);
        if (reader.body() != last) {
            last = reader.body();
            if (known.add(last)) {
                unseen.removeAll(reader.found());
                names.addAll(reader.names());
            }
        }
        try {
            reader.body().read(in);
            if (in.remaining() > 0) {
                throw new UnreadableException("there is more after its last field");
            }
        } catch (UnreadableException e) {
            boolean looksFramed = !framed && to > from && bytes[from] == 0;
            throw new UnreadableException("the message does not fit its schema: " + e.getMessage()
                    + (looksFramed
                            ? ". If it starts with a schema's id, give " + Setting.SCHEMA_REGISTRY + " and no "
                                    + Setting.SCHEMA
                            : ""));
        }
        return true;
    }

    @Override
    public List<String> unseen() {
        return unseen;
    }

    @Override
    public List<String> names(String record) {
        return List.copyOf(names);
    }

    @Override
    public boolean readsText() {
        return false;
    }

    /** Base64 keeps each byte, so that the message can be sent again. */
    @Override
    public String text(byte[] bytes, int from, int to) {
        return Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, from, to));
    }

    @Override
    public String toJson(String record) {
        return JsonRecords.object(List.of("base64"), List.of(record));
    }
}
