package dev.sash.lessons;

import java.net.URI;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringSchema;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The lines that a lesson reads. */
final class LessonInput {
    private LessonInput() {}

    /** From the address in the one argument, or else from {@code nc -lk 9999}. */
    static DataStream<String> lines(StreamExecutionEnvironment env, String[] args) {
        URI from = URI.create(args.length == 0 ? "socket://localhost:9999" : args[0]);
        if ("socket".equals(from.getScheme()) && from.getPort() > 0) {
            return env.socketTextStream(from.getHost(), from.getPort());
        }
        if ("kafka".equals(from.getScheme())
                && from.getPath() != null
                && from.getPath().length() > 1) {
            KafkaSource<String> topic = KafkaSource.<String>builder()
                    .setBootstrapServers(from.getAuthority())
                    .setTopics(from.getPath().substring(1))
                    .setValueOnlyDeserializer(new SimpleStringSchema())
                    .build();
            return env.fromSource(topic, WatermarkStrategy.noWatermarks(), from.toString());
        }
        throw new IllegalArgumentException("'" + from + "' is neither socket://host:port nor kafka://host:port/topic");
    }
}
