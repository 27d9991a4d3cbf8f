package dev.sash.runtime.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sash.runtime.Aggregation;
import dev.sash.runtime.Sharding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;

class ParcelSerializerTest {
    /** As an unaligned checkpoint of format 1 holds them: two partials for shard 7, then an event for shard 9. */
    private static final String FORMAT_1 = "00000007" + "fffffffe" + "0000002c"
            + "00000000000003e8" + "0261" + "0000000000000005" + "00000002"
            + "00000000000007d0" + "0262" + "0000000000000006" + "00000001"
            + "00000009" + "00000000" + "0263";

    private final Aggregation<String, String, Long, ?> aggregation = new Aggregation<>(
            null, null, StringSerializer.INSTANCE, StringSerializer.INSTANCE, LongSerializer.INSTANCE, false);
    private final PartialCodec<String, Long> codec = new PartialCodec<>(aggregation);
    private final ParcelSerializer<String> serializer = new ParcelSerializer<>(
            new Sharding(128, false).flinkKeyType().createSerializer(new SerializerConfigImpl()), aggregation.events());

    @Test
    void parcelsOfFormat1AreReadAndCanBeSentOn() throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(HexFormat.of().parseHex(FORMAT_1));
        Parcel<String> partials = InstantiationUtil.deserializeFromByteArray(
                serializer, InstantiationUtil.serializeToByteArray(serializer, serializer.deserialize(in)));
        assertThat(partials.key()).isEqualTo(7);
        assertThat(partialsOf(partials.wholePartials(new Pieces())))
                .extracting(one -> one.sliceEnd, one -> one.key, one -> one.accumulator, one -> one.count)
                .containsExactly(tuple(1000L, "a", 5L, 2), tuple(2000L, "b", 6L, 1));
        Parcel<String> alone = serializer.deserialize(in);
        assertThat(alone.key()).isEqualTo(9);
        assertThat(alone.event()).isEqualTo("c");
        assertThat(in.available()).isZero();
    }

    @Test
    void aParcelThatLendsItsBufferIsWrittenAndCopiedWithoutTheRestOfIt() throws IOException {
        DataOutputSerializer buffer = new DataOutputSerializer(64);
        buffer.write(new byte[] {1, 2, 3});
        Parcel<String> lending = Parcel.lending(7, 1, buffer);
        Parcel<String> copy = serializer.copy(lending);
        byte[] written = InstantiationUtil.serializeToByteArray(serializer, lending);
        buffer.clear();
        buffer.writeLong(-1);

        assertThat(copy.partials()).containsExactly(1, 2, 3);
        assertThat(HexFormat.of().formatHex(written)).isEqualTo("00000007" + "ffffffff" + "00000003" + "010203");
    }

    @Test
    void everyKeyHasTheBytesThatFlinkGivesIt() throws IOException {
        for (int length : new int[] {0, 1, 125, 126, 127, 128, 300}) {
            for (String end : List.of("", "\u007f", "\u0080", "é", "東", "\ud83d\ude00")) {
                String key = "k".repeat(length) + end;
                DataOutputSerializer flinks = new DataOutputSerializer(16);
                flinks.writeLong(1000);
                StringSerializer.INSTANCE.serialize(key, flinks);
                flinks.writeLong(5);
                flinks.writeInt(2);
                byte[] bytes = bytesOf(List.of(new Partial<>(1000, key, 5L, 2)));
                assertThat(bytes).isEqualTo(flinks.getCopyOfBuffer());
                assertThat(partialsOf(bytes))
                        .extracting(one -> one.key, one -> one.accumulator)
                        .containsExactly(tuple(key, 5L));
            }
        }
    }

    @Test
    void aSliceIsNamedOnceForPartialsInARow() throws IOException {
        byte[] bytes = bytesOf(List.of(new Partial<>(1000, "a", 5L, 2), new Partial<>(1000, "b", 6L, 1)));

        assertThat(HexFormat.of().formatHex(bytes))
                .isEqualTo("00000000000003e8" + "0261" + "0000000000000005" + "fe" + "0262" + "0000000000000006"
                        + "00000001");
    }

    @Test
    void partialsComeBackWithTheirSlicesAndCounts() throws IOException {
        List<Partial<String, Long>> partials = new ArrayList<>();
        for (long end : new long[] {0, -1000, Long.MIN_VALUE + 1, 0, Long.MAX_VALUE}) {
            for (int count : new int[] {1, 127, 128, 1, 256, Integer.MAX_VALUE, 2}) {
                partials.add(new Partial<>(end, "key " + count, -end, count));
            }
        }

        assertThat(partialsOf(bytesOf(partials))).usingRecursiveComparison().isEqualTo(partials);
    }

    private byte[] bytesOf(List<Partial<String, Long>> partials) throws IOException {
        OpenParcel parcel = new OpenParcel(7);
        for (Partial<String, Long> partial : partials) {
            codec.write(partial.sliceEnd, partial.key, partial.accumulator, partial.count, parcel);
        }
        codec.finish(parcel);
        return parcel.bytes.getCopyOfBuffer();
    }

    private List<Partial<String, Long>> partialsOf(byte[] bytes) throws IOException {
        List<Partial<String, Long>> partials = new ArrayList<>();
        for (PartialCodec<String, Long>.Reader reader = codec.reader(bytes); reader.hasNext(); ) {
            partials.add(reader.next());
        }
        return partials;
    }
}
