package dev.sash.runtime.combine;

import dev.sash.runtime.Aggregation;
import java.io.IOException;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * The bytes of the {@link Partial}s in a parcel. Unaligned checkpoints hold them, so they are part of the state format.
 *
 * <p>A partial is the end of its slice, its key, its accumulator and its count. A small count may be one negative byte.
 * That says that the next partial is of the same slice, and leaves its end out.
 *
 * <p>Flink's serializer for strings makes a call per character. A short ASCII key is copied in one piece instead, to
 * the same bytes: its length plus one, and its characters.
 */
@Internal
public final class PartialCodec<K, ACC> {
    private static final int ASCII_END = 0x80;

    private final TypeSerializer<K> keys;
    private final TypeSerializer<ACC> accumulators;
    private final BiFunction<ACC, ACC, ACC> merger;
    private final boolean keysAreStrings;
    private final byte[] shortKey = new byte[ASCII_END - 1];

    public PartialCodec(Aggregation<?, K, ACC, ?> aggregation) {
        this.keys = aggregation.keys();
        this.accumulators = aggregation.accumulators();
        this.merger = aggregation::merge;
        this.keysAreStrings = keys instanceof StringSerializer;
    }

    void write(long sliceEnd, K key, ACC accumulator, int count, OpenParcel parcel) throws IOException {
        DataOutputSerializer out = parcel.bytes;
        if (parcel.size > 0 && sliceEnd == parcel.lastEnd && parcel.lastCount <= Byte.MAX_VALUE) {
            out.writeByte(-parcel.lastCount);
        } else {
            finish(parcel);
            out.writeLong(sliceEnd);
        }
        if (!keysAreStrings || !writeShortAscii((String) key, out)) {
            keys.serialize(key, out);
        }
        accumulators.serialize(accumulator, out);
        parcel.size++;
        parcel.lastEnd = sliceEnd;
        parcel.lastCount = count;
    }

    /** Ends the last partial. */
    void finish(OpenParcel parcel) throws IOException {
        if (parcel.size > 0) {
            parcel.bytes.writeInt(parcel.lastCount);
        }
    }

    private boolean writeShortAscii(String key, DataOutputSerializer out) throws IOException {
        int length = key.length();
        if (length >= shortKey.length) {
            return false;
        }
        shortKey[0] = (byte) (length + 1);
        for (int i = 0; i < length; i++) {
            char letter = key.charAt(i);
            if (letter >= ASCII_END) {
                return false;
            }
            shortKey[i + 1] = (byte) letter;
        }
        out.write(shortKey, 0, length + 1);
        return true;
    }

    public Reader reader(byte[] parcel) throws IOException {
        return new Reader(parcel);
    }

    /** Gives the partials of one parcel. */
    public final class Reader {
        private final byte[] bytes;
        private final DataInputDeserializer in;
        private long sliceEnd;
        private boolean hasNext;

        private Reader(byte[] bytes) throws IOException {
            this.bytes = bytes;
            this.in = new DataInputDeserializer(bytes);
            readSliceEnd();
        }

        public boolean hasNext() {
            return hasNext;
        }

        /** Of the next partial. */
        public long sliceEnd() {
            return sliceEnd;
        }

        public Partial<K, ACC> next() throws IOException {
            return new Partial<>(sliceEnd, readKey(bytes, in), accumulators.deserialize(in), readCount());
        }

        /** Merges the next partial into the map, and all that follow it in the same slice. */
        public void mergeInto(Map<K, ACC> part) throws IOException {
            for (long slice = sliceEnd; hasNext && sliceEnd == slice; readCount()) {
                part.merge(readKey(bytes, in), accumulators.deserialize(in), merger);
            }
        }

        private int readCount() throws IOException {
            if (bytes[in.getPosition()] < 0) {
                return -in.readByte();
            }
            int count = in.readInt();
            readSliceEnd();
            return count;
        }

        private void readSliceEnd() throws IOException {
            hasNext = in.available() > 0;
            if (hasNext) {
                sliceEnd = in.readLong();
            }
        }
    }

    // The constructor that takes a charset is several times slower, and these bytes are known to be ASCII.
    @SuppressWarnings({"unchecked", "deprecation"})
    private K readKey(byte[] bytes, DataInputDeserializer in) throws IOException {
        int from = in.getPosition() + 1;
        int length = keysAreStrings ? bytes[from - 1] - 1 : -1;
        int signs = length;
        for (int i = 0; i < length; i++) {
            signs |= bytes[from + i];
        }
        if (signs < 0) {
            return keys.deserialize(in);
        }
        in.skipBytesToRead(length + 1);
        return (K) new String(bytes, 0, from, length);
    }
}
