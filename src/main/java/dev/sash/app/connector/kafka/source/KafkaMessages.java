package dev.sash.app.connector.kafka.source;

import dev.sash.app.format.Message;
import dev.sash.app.format.PlainMessage;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.Record;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Turns the records that Kafka's client has made objects of into messages, as a format sees them. */
final class KafkaMessages {
    private KafkaMessages() {}

    static Message of(ConsumerRecord<byte[], byte[]> record) {
        return new PlainMessage(
                record.offset(),
                record.timestamp(),
                record.key(),
                record.value(),
                name -> lastValue(record.headers(), name));
    }

    static Message of(Record record) {
        return new PlainMessage(
                record.offset(),
                record.timestamp(),
                Utils.toNullableArray(record.key()),
                Utils.toNullableArray(record.value()),
                name -> header(record, name));
    }

    static byte @Nullable [] header(Record record, String name) {
        return lastValue(new RecordHeaders(record.headers()), name);
    }

    private static byte @Nullable [] lastValue(Headers headers, String name) {
        Header header = headers.lastHeader(name);
        return header == null ? null : header.value();
    }
}
