package dev.sash.app.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.app.column.Dictionary;
import dev.sash.app.column.TextColumn;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchCodecTest {
    private static final Object[] VALUES = {
        null, "", "東京", new BigDecimal("-1.50"), new BigDecimal("99999999999999999"), new BigDecimal("1e40")
    };

    private final Random random = new Random(7);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 300, 4096})
    void everyRecordComesBackInItsRow(int size) throws IOException {
        Batch batch =
                Batch.of(IntStream.range(0, size).mapToObj(row -> anyRecord()).toList());
        Batch some = batch.rows(size / 3, size);

        assertThat(describe(throughBytes(batch))).isEqualTo(describe(batch));
        assertThat(describe(throughBytes(some))).isEqualTo(describe(some));
    }

    @Test
    void aColumnOfTextsTakesOnlyItsOwnAlong() throws IOException {
        Dictionary dictionary = new Dictionary();
        IntStream.range(1, 10_000).forEach(id -> dictionary.add("text " + id));
        Event event = Event.of(0, "", new Object[0], new ReadOrder(0, 0, 0), OriginalRecord.NOT_KEPT);
        Batch batch = Batch.of(List.of(event, event, event, event))
                .withKeys(new TextColumn(new int[] {9000, Dictionary.MISSING, 3, 9000}, dictionary));

        Batch read = throughBytes(batch);

        assertThat(IntStream.range(0, 4).mapToObj(read::key)).containsExactly("text 9000", "", "text 3", "text 9000");
        assertThat(bytesOf(batch)).hasSizeLessThan(200);
    }

    private Decoded anyRecord() {
        long time = random.nextLong() >> (1 + random.nextInt(63));
        OriginalRecord original = new OriginalRecord.Written("in.csv:" + random.nextInt(9), "a,é");
        return switch (random.nextInt(8)) {
            case 0 -> new Decoded.Filtered(time);
            case 1 -> Reject.unreadable("it is wrong", original);
            default ->
                Event.of(
                        time,
                        "k".repeat(random.nextInt(3)),
                        new Object[] {VALUES[random.nextInt(VALUES.length)], BigDecimal.valueOf(random.nextInt(300))},
                        new ReadOrder(
                                random.nextInt(1_000_000), ReadOrder.split(random.nextInt(2), 5), random.nextLong()),
                        random.nextBoolean() ? original : OriginalRecord.NOT_KEPT);
        };
    }

    private static List<String> describe(Batch batch) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
            rows.add(
                    batch.record(row) instanceof Event event
                            ? "%s %s %s %s %s %s"
                                    .formatted(
                                            event.time(),
                                            event.key(),
                                            event.value(0),
                                            event.value(1),
                                            event.order(),
                                            event.original())
                            : String.valueOf(batch.record(row)));
        }
        return rows;
    }

    private static Batch throughBytes(Batch batch) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(bytesOf(batch));
        Batch read = new BatchCodec().read(in, 1);
        assertThat(in.available()).isZero();
        return read;
    }

    private static byte[] bytesOf(Batch batch) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        new BatchCodec().write(batch, out);
        return out.getCopyOfBuffer();
    }
}
