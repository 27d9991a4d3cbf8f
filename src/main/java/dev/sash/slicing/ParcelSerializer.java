package dev.sash.slicing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The bytes of a {@link Parcel}. Unaligned checkpoints hold them, so they are part of the state format. */
final class ParcelSerializer<T, K, ACC> extends TypeSerializer<Parcel<T, K, ACC>> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<T> events;
    private final TypeSerializer<K> keys;
    private final TypeSerializer<ACC> accumulators;

    ParcelSerializer(TypeSerializer<T> events, TypeSerializer<K> keys, TypeSerializer<ACC> accumulators) {
        this.events = events;
        this.keys = keys;
        this.accumulators = accumulators;
    }

    @Override
    public void serialize(Parcel<T, K, ACC> parcel, DataOutputView out) throws IOException {
        out.writeInt(parcel.shardKey());
        out.writeInt(parcel.partials().size());
        for (Partial<K, ACC> partial : parcel.partials()) {
            out.writeLong(partial.sliceEnd);
            keys.serialize(partial.key, out);
            accumulators.serialize(partial.accumulator, out);
            out.writeInt(partial.count);
        }
        if (parcel.partials().isEmpty()) {
            events.serialize(parcel.event(), out);
        }
    }

    @Override
    public Parcel<T, K, ACC> deserialize(DataInputView in) throws IOException {
        int shardKey = in.readInt();
        int size = in.readInt();
        List<Partial<K, ACC>> partials = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            partials.add(
                    new Partial<>(in.readLong(), keys.deserialize(in), accumulators.deserialize(in), in.readInt()));
        }
        return new Parcel<>(shardKey, partials, size == 0 ? events.deserialize(in) : null);
    }

    /** Never reuses: the receiver keeps the keys and accumulators. */
    @Override
    public Parcel<T, K, ACC> deserialize(Parcel<T, K, ACC> reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public Parcel<T, K, ACC> copy(Parcel<T, K, ACC> parcel) {
        List<Partial<K, ACC>> partials = parcel.partials().stream()
                .map(one ->
                        new Partial<>(one.sliceEnd, keys.copy(one.key), accumulators.copy(one.accumulator), one.count))
                .toList();
        return new Parcel<>(parcel.shardKey(), partials, parcel.event() == null ? null : events.copy(parcel.event()));
    }

    @Override
    public Parcel<T, K, ACC> copy(Parcel<T, K, ACC> parcel, Parcel<T, K, ACC> reuse) {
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
    public ParcelSerializer<T, K, ACC> duplicate() {
        return new ParcelSerializer<>(events.duplicate(), keys.duplicate(), accumulators.duplicate());
    }

    @Override
    public Parcel<T, K, ACC> createInstance() {
        return new Parcel<>(0, List.of(), null);
    }

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ParcelSerializer<?, ?, ?> that
                && events.equals(that.events)
                && keys.equals(that.keys)
                && accumulators.equals(that.accumulators);
    }

    @Override
    public int hashCode() {
        return Objects.hash(events, keys, accumulators);
    }

    @Override
    public TypeSerializerSnapshot<Parcel<T, K, ACC>> snapshotConfiguration() {
        throw new UnsupportedOperationException("Parcels are never kept in a state backend");
    }
}
