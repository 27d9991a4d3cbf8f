package dev.sash.app.format.protobuf;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.sash.app.display.Suggestions;
import dev.sash.app.format.Format;
import dev.sash.app.format.FormatSpec;
import dev.sash.app.format.binary.MessageParser;
import dev.sash.app.format.binary.MessageReader;
import dev.sash.app.format.binary.SchemaFile;
import dev.sash.app.format.record.Fields;
import dev.sash.app.format.record.RecordParser;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import dev.sash.app.format.registry.RegisteredSchema;
import dev.sash.app.format.registry.SchemaRegistry;
import dev.sash.app.format.registry.SchemasById;
import dev.sash.app.model.Setting;
import dev.sash.app.model.UsageException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Protobuf, as a topic's messages. */
public final class ProtobufFormat implements Format {
    @Override
    public RecordParser parser(FormatSpec spec, Fields fields, String input) {
        if (spec.schema() != null) {
            return parser(spec.schema(), spec.message(), fields);
        }
        if (spec.registry() == null || spec.message() != null) {
            throw new UsageException("Messages in Protobuf need either " + Setting.SCHEMA_REGISTRY + " URL, or "
                    + Setting.SCHEMA + " with a descriptor set and " + Setting.MESSAGE);
        }
        return parser(spec.registry(), fields);
    }

    @Override
    public void requireFitForStreams(String input) {
        throw new UsageException(
                "Protobuf is read only from Kafka, not from " + input + ": nothing in it marks where a message ends");
    }

    /** @param message the type's name, with or without its package; null if the schema has only one */
    private static MessageParser parser(SchemaFile descriptorSet, @Nullable String message, Fields fields) {
        List<Descriptor> types = new ArrayList<>();
        try {
            List<FileDescriptorProto> files =
                    FileDescriptorSet.parseFrom(descriptorSet.content()).getFileList();
            ProtoFiles imports = new ProtoFiles(files);
            for (FileDescriptorProto file : files) {
                // A set also holds the well-known files that it imports.
                if (message != null || !file.getName().startsWith("google/")) {
                    addTypes(imports.build(file).getMessageTypes(), types);
                }
            }
        } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
            throw notADescriptorSet(descriptorSet, e.getMessage());
        }
        if (types.isEmpty()) {
            throw notADescriptorSet(descriptorSet, "it has no message");
        }
        Descriptor type = choose(types, message, descriptorSet);
        return MessageParser.ofPlain(fields, ProtobufReaders.of(type, fields), type.getFullName());
    }

    private static UsageException notADescriptorSet(SchemaFile file, @Nullable String problem) {
        return new UsageException(file + " is not a whole descriptor set. Make one with protoc --include_imports"
                + " --descriptor_set_out=events.desc events.proto (" + problem + ")");
    }

    private static void addTypes(List<Descriptor> level, List<Descriptor> all) {
        for (Descriptor type : level) {
            if (!type.getOptions().getMapEntry()) {
                all.add(type);
                addTypes(type.getNestedTypes(), all);
            }
        }
    }

    private static Descriptor choose(List<Descriptor> types, @Nullable String message, SchemaFile file) {
        List<String> names = types.stream().map(Descriptor::getFullName).toList();
        List<String> fitting = message == null
                ? names
                : names.contains(message)
                        ? List.of(message)
                        : names.stream()
                                .filter(name -> name.endsWith("." + message))
                                .toList();
        if (fitting.size() == 1) {
            return types.get(names.indexOf(fitting.get(0)));
        }
        String problem = message != null && fitting.isEmpty()
                ? file + " has no message '" + message + "'." + Suggestions.didYouMean(message, names)
                : file + " has several messages.";
        throw new UsageException(problem + " Name one with " + Setting.MESSAGE + ": "
                + String.join(", ", fitting.isEmpty() ? names : fitting));
    }

    /** For messages in Confluent's framing. */
    private static MessageParser parser(SchemaRegistry registry, Fields fields) {
        SchemasById<RegisteredFile> files = new SchemasById<>(
                registry, RegisteredSchema.Type.PROTOBUF, schema -> new RegisteredFile(schema, fields));
        return MessageParser.ofFramed(fields, in -> files.namedBy(in).readerFor(in));
    }

    /** A registered schema is a whole file. After its id, a message says which of the file's types it has. */
    private static final class RegisteredFile {
        private final List<Descriptor> topLevel;
        private final Fields fields;
        private final Map<Descriptor, MessageReader> readers = new HashMap<>();

        RegisteredFile(RegisteredSchema schema, Fields fields) throws UnreadableException {
            this.topLevel = build(schema).getMessageTypes();
            this.fields = fields;
        }

        private static FileDescriptor build(RegisteredSchema schema) throws UnreadableException {
            try {
                List<FileDescriptorProto> references = new ArrayList<>();
                for (Map.Entry<String, String> reference : schema.references().entrySet()) {
                    references.add(decode(reference.getValue()).toBuilder()
                            .setName(reference.getKey())
                            .build());
                }
                return new ProtoFiles(references).build(decode(schema.text()));
            } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
                throw new UnreadableException(String.valueOf(e.getMessage()));
            }
        }

        private static FileDescriptorProto decode(String base64) throws InvalidProtocolBufferException {
            try {
                return FileDescriptorProto.parseFrom(Base64.getDecoder().decode(base64));
            } catch (IllegalArgumentException e) {
                throw new UsageException(
                        "The schema registry gives Protobuf schemas only as text, not with format=serialized. Sash"
                                + " needs Confluent's, or another that has this format",
                        e);
            }
        }

        /** A count and that many positions lead down to the type. A count of 0 is short for the first type. */
        MessageReader readerFor(WireInput in) throws UnreadableException {
            long count = in.zigZag();
            Descriptor type = at(topLevel, count == 0 ? 0 : in.zigZag());
            for (long level = 1; level < count; level++) {
                type = at(type.getNestedTypes(), in.zigZag());
            }
            MessageReader reader = readers.get(type);
            if (reader == null) {
                reader = ProtobufReaders.of(type, fields);
                readers.put(type, reader);
            }
            return reader;
        }

        private static Descriptor at(List<Descriptor> types, long index) throws UnreadableException {
            if (index < 0 || index >= types.size()) {
                throw new UnreadableException("the message's schema has no type number " + index);
            }
            return types.get((int) index);
        }
    }
}
