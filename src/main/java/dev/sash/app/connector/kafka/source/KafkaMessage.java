package dev.sash.app.connector.kafka.source;

import dev.sash.app.format.Message;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A record that Kafka's client has made an object of, as a format sees it. */
@SuppressWarnings("ArrayRecordComponent")
record KafkaMessage(long offset, long timestamp, byte @Nullable [] key, byte @Nullable [] value, Headers headers)
        implements Message {
    private static final byte[] NOTHING = {};

    static KafkaMessage of(ConsumerRecord<byte[], byte[]> record) {
        return new KafkaMessage(record.offset(), record.timestamp(), record.key(), record.value(), record.headers());
    }

    static KafkaMessage of(Record record) {
        return new KafkaMessage(
                record.offset(),
                record.timestamp(),
                Utils.toNullableArray(record.key()),
                Utils.toNullableArray(record.value()),
                new RecordHeaders(record.headers()));
    }

    @Override
    public byte[] bytes() {
        return value == null ? NOTHING : value;
    }

    @Override
    public int valueStart() {
        return 0;
    }

    @Override
    public int valueLength() {
        return value == null ? -1 : value.length;
    }

    @Override
    public int keyLength() {
        return key == null ? -1 : key.length;
    }

    @Override
    public byte @Nullable [] header(String name) {
        Header header = headers.lastHeader(name);
        return header == null ? null : header.value();
    }
}
