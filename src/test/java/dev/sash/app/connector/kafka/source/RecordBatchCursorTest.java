package dev.sash.app.connector.kafka.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.app.format.Message;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.DefaultRecordBatch;
import org.apache.kafka.common.record.MemoryRecords;
import org.apache.kafka.common.record.MemoryRecordsBuilder;
import org.apache.kafka.common.record.SimpleRecord;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RecordBatchCursorTest {
    private final Random random = new Random(1);
    private final RecordBatchCursor cursor = new RecordBatchCursor();

    /** Null, empty, short, or at times longer than the cursor's buffer. */
    private byte[] someBytes() {
        int length = random.nextInt(300) == 0 ? 200_000 : random.nextInt(4) * random.nextInt(100);
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return random.nextInt(5) == 0 ? null : bytes;
    }

    /** Its offsets have gaps, as after compaction, and its times go back and forth. */
    private MemoryRecords batch(CompressionType compression, TimestampType timestamps, int count) {
        long offset = random.nextLong(1L << 40);
        MemoryRecordsBuilder builder = MemoryRecords.builder(
                ByteBuffer.allocate(1024), Compression.of(compression).build(), timestamps, offset);
        for (int i = 0; i < count; i++) {
            Header[] headers = new Header[random.nextInt(3)];
            Arrays.setAll(headers, index -> new RecordHeader(random.nextBoolean() ? "a" : "b", someBytes()));
            builder.appendWithOffset(
                    offset, random.nextLong(-1, 1L << random.nextInt(45)), someBytes(), someBytes(), headers);
            offset += 1 + random.nextInt(3) * random.nextInt(100);
        }
        return builder.build();
    }

    private static DefaultRecordBatch only(MemoryRecords records) {
        return (DefaultRecordBatch) records.firstBatch();
    }

    private static List<Object> contentOf(Message message) {
        int start = message.valueStart();
        return List.of(
                message.offset(),
                message.timestamp(),
                message.keyLength(),
                message.valueLength(),
                Arrays.hashCode(message.key()),
                Arrays.hashCode(Arrays.copyOfRange(message.bytes(), start, start + Math.max(0, message.valueLength()))),
                Arrays.hashCode(message.header("a")));
    }

    @ParameterizedTest
    @EnumSource
    void readsWhatKafkaReads(CompressionType compression) {
        for (TimestampType timestamps : List.of(TimestampType.CREATE_TIME, TimestampType.LOG_APPEND_TIME)) {
            for (int count : List.of(1, 1000, 2)) {
                DefaultRecordBatch batch = only(batch(compression, timestamps, count));
                List<List<Object>> expected = new ArrayList<>();
                batch.forEach(record -> expected.add(contentOf(KafkaMessages.of(record))));
                List<List<Object>> read = new ArrayList<>();

                cursor.open(batch).forEachRemaining(message -> read.add(contentOf(message)));

                assertThat(read).hasSize(count).isEqualTo(expected);
            }
        }
    }

    @Test
    void aBatchThatWasLeftHalfReadDoesNotShowInTheNext() {
        cursor.open(only(batch(CompressionType.LZ4, TimestampType.CREATE_TIME, 50)))
                .next();
        MemoryRecords next = MemoryRecords.withRecords(7, Compression.NONE, new SimpleRecord("x".getBytes(UTF_8)));

        Message message = cursor.open(only(next)).next();

        assertThat(message.offset()).isEqualTo(7);
        assertThat(new String(message.bytes(), message.valueStart(), message.valueLength(), UTF_8))
                .isEqualTo("x");
        assertThat(cursor.hasNext()).isFalse();
    }

    @Test
    void aBatchWithFewerRecordsThanItSaysIsRefused() {
        MemoryRecords records = batch(CompressionType.NONE, TimestampType.CREATE_TIME, 3);
        records.buffer().putInt(DefaultRecordBatch.RECORDS_COUNT_OFFSET, 4);

        assertThatThrownBy(() -> cursor.open(only(records)).forEachRemaining(Message::offset))
                .isInstanceOf(InvalidRecordException.class)
                .hasMessageContaining("damaged");
    }
}
