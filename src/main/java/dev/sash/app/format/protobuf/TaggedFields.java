package dev.sash.app.format.protobuf;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import dev.sash.app.format.binary.ValueReader;
import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import java.util.Arrays;

/** Reads a message's fields up to the end of the input. Each has a tag: its number and its wire type. */
final class TaggedFields implements ValueReader {
    private static final int WIRE_TYPE_BITS = 3;

    private int[] tags = {};
    private ValueReader[] readers = {};
    private ValueReader[] before = {};
    private ValueReader[] after = {};

    TaggedFields add(FieldDescriptor field, ValueReader reader) {
        return add(field.getNumber(), field.getLiteType().getWireType(), reader);
    }

    TaggedFields add(int number, int wireType, ValueReader reader) {
        tags = Arrays.copyOf(tags, tags.length + 1);
        tags[tags.length - 1] = number << WIRE_TYPE_BITS | wireType;
        readers = with(readers, reader);
        return this;
    }

    /** A step to take before the first field of each message. */
    TaggedFields before(ValueReader step) {
        before = with(before, step);
        return this;
    }

    TaggedFields after(ValueReader step) {
        after = with(after, step);
        return this;
    }

    private static ValueReader[] with(ValueReader[] all, ValueReader added) {
        ValueReader[] longer = Arrays.copyOf(all, all.length + 1);
        longer[all.length] = added;
        return longer;
    }

    @Override
    public void read(WireInput in) throws UnreadableException {
        for (ValueReader step : before) {
            step.read(in);
        }
        while (in.remaining() > 0) {
            readField(in, tag(in));
        }
        for (ValueReader step : after) {
            step.read(in);
        }
    }

    private void readField(WireInput in, int tag) throws UnreadableException {
        boolean used = false;
        for (int i = 0; i < tags.length; i++) {
            if (tags[i] == tag) {
                readers[i].read(in);
                return;
            }
            used |= WireFormat.getTagFieldNumber(tags[i]) == WireFormat.getTagFieldNumber(tag);
        }
        // Protobuf's library passes over such a field, which would then count as 0.
        if (used) {
            throw new UnreadableException("field number " + WireFormat.getTagFieldNumber(tag) + " has another type");
        }
        skip(in, WireFormat.getTagWireType(tag));
    }

    private static int tag(WireInput in) throws UnreadableException {
        long tag = in.varint();
        if (tag >>> Integer.SIZE != 0 || tag >>> WIRE_TYPE_BITS == 0) {
            throw new UnreadableException("a field has no valid number");
        }
        return (int) tag;
    }

    static void skip(WireInput in, int wireType) throws UnreadableException {
        switch (wireType) {
            case WireFormat.WIRETYPE_VARINT -> in.varint();
            case WireFormat.WIRETYPE_FIXED32 -> in.skip(Integer.BYTES);
            case WireFormat.WIRETYPE_FIXED64 -> in.skip(Long.BYTES);
            case WireFormat.WIRETYPE_LENGTH_DELIMITED -> in.skip(in.varint());
            case WireFormat.WIRETYPE_START_GROUP -> skipGroup(in);
            default -> throw new UnreadableException("a field has no valid type");
        }
    }

    private static void skipGroup(WireInput in) throws UnreadableException {
        in.descend();
        int wireType = WireFormat.getTagWireType(tag(in));
        while (wireType != WireFormat.WIRETYPE_END_GROUP) {
            skip(in, wireType);
            wireType = WireFormat.getTagWireType(tag(in));
        }
        in.ascend();
    }
}
