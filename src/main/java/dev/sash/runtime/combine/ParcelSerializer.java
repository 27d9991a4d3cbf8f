package dev.sash.runtime.combine;

import dev.sash.runtime.SerializerType;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a {@link Parcel}. Unaligned checkpoints hold them, so they are part of the state format.
 *
 * <p>After Flink's key comes a number: 0 before an event, or else minus the number of partials before their length
 * and their bytes.
 */
@Internal
public final class ParcelSerializer<T> extends TypeSerializer<Parcel<T>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<Object> keys;
    private final TypeSerializer<T> events;

    public ParcelSerializer(TypeSerializer<Object> keys, TypeSerializer<T> events) {
        this.keys = keys;
        this.events = events;
    }

    @SuppressWarnings("unchecked")
    public static <T> TypeInformation<Parcel<T>> type(TypeSerializer<?> keys, TypeSerializer<T> events) {
        return new SerializerType<>(
                (Class<Parcel<T>>) (Class<?>) Parcel.class,
                new ParcelSerializer<>((TypeSerializer<Object>) keys, events));
    }

    @Override
    public void serialize(Parcel<T> parcel, DataOutputView out) throws IOException {
        keys.serialize(parcel.key(), out);
        out.writeInt(-parcel.size());
        if (parcel.size() == 0) {
            events.serialize(parcel.event(), out);
        } else {
            out.writeInt(parcel.length());
            out.write(parcel.partials(), 0, parcel.length());
        }
    }

    @Override
    public Parcel<T> deserialize(DataInputView in) throws IOException {
        Object key = keys.deserialize(in);
        int size = -in.readInt();
        return size == 0
                ? Parcel.alone(key, events.deserialize(in))
                : Parcel.of(key, size, BytePrimitiveArraySerializer.INSTANCE.deserialize(in));
    }

    /** Never reuses: the receiver may keep the event. */
    @Override
    public Parcel<T> deserialize(Parcel<T> reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public Parcel<T> copy(Parcel<T> parcel) {
        return parcel.event() == null
                ? Parcel.of(parcel.key(), parcel.size(), Arrays.copyOf(parcel.partials(), parcel.length()))
                : Parcel.alone(parcel.key(), events.copy(parcel.event()));
    }

    @Override
    public Parcel<T> copy(Parcel<T> parcel, Parcel<T> reuse) {
        return copy(parcel);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public ParcelSerializer<T> duplicate() {
        return new ParcelSerializer<>(keys.duplicate(), events.duplicate());
    }

    @Override
    public Parcel<T> createInstance() {
        return Parcel.of(keys.createInstance(), 0, new byte[0]);
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParcelSerializer<?> that && events.equals(that.events) && keys.equals(that.keys);
    }

    @Override
    public int hashCode() {
        return Objects.hash(keys, events);
    }

    @Override
    public TypeSerializerSnapshot<Parcel<T>> snapshotConfiguration() {
        throw new UnsupportedOperationException("Parcels are never kept in a state backend");
    }
}
