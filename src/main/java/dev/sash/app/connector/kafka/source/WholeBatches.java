package dev.sash.app.connector.kafka.source;

import dev.sash.app.connector.kafka.KafkaTopic;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.RecordBatch;
import org.apache.kafka.common.utils.CloseableIterator;

/**
 * Takes record batches out of Kafka's consumer, which has no public way to give them.
 *
 * <p>The consumer still fetches, checks each batch's checksum, leaves out aborted transactions and moves its position.
 * When it then asks a batch for its records, the batch goes to a receiver and looks empty. This sets two private fields
 * of the client that the jar brings along.
 */
final class WholeBatches {
    private WholeBatches() {}

    /** An interceptor has to see each record, and the newer group protocol has a consumer of another design. */
    static boolean suit(KafkaTopic cluster) {
        return cluster.setting(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG) == null
                && cluster.setting(ConsumerConfig.GROUP_PROTOCOL_CONFIG) == null;
    }

    /** From now on, a poll gives no records, but calls the receiver with each committed batch, in order. */
    static void divert(Consumer<?, ?> consumer, BiConsumer<TopicPartition, RecordBatch> receiver) {
        Object fetchBuffer = field(field(field(consumer, "delegate"), "fetcher"), "fetchBuffer");
        setField(fetchBuffer, "completedFetches", new CompletedFetches(receiver));
    }

    /** The consumer's queue of answers, each for one partition. That of a paused partition is added again. */
    @SuppressWarnings("serial")
    private static final class CompletedFetches extends ConcurrentLinkedQueue<Object> {
        private final BiConsumer<TopicPartition, RecordBatch> receiver;

        CompletedFetches(BiConsumer<TopicPartition, RecordBatch> receiver) {
            this.receiver = receiver;
        }

        @Override
        public boolean addAll(Collection<?> fetches) {
            for (Object fetch : fetches) {
                Iterator<?> batches = (Iterator<?>) field(fetch, "batches");
                if (!(batches instanceof Diverted)) {
                    TopicPartition partition = (TopicPartition) field(fetch, "partition");
                    setField(fetch, "batches", new Diverted(partition, batches, receiver));
                }
            }
            return super.addAll(fetches);
        }
    }

    private record Diverted(
            TopicPartition partition, Iterator<?> batches, BiConsumer<TopicPartition, RecordBatch> receiver)
            implements Iterator<Object> {
        @Override
        public boolean hasNext() {
            return batches.hasNext();
        }

        @Override
        public Object next() {
            RecordBatch batch = (RecordBatch) batches.next();
            return batch.isControlBatch() ? batch : lookingEmpty(batch);
        }

        private Object lookingEmpty(RecordBatch batch) {
            Class<?>[] types = {RecordBatch.class};
            return Proxy.newProxyInstance(RecordBatch.class.getClassLoader(), types, (proxy, method, arguments) -> {
                if (method.getName().equals("streamingIterator")) {
                    receiver.accept(partition, batch);
                    return CloseableIterator.wrap(Collections.emptyIterator());
                }
                try {
                    return method.invoke(batch, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getTargetException();
                }
            });
        }
    }

    private static Object field(Object owner, String name) {
        try {
            return FieldUtils.readField(owner, name, true);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw otherClient(e);
        }
    }

    private static void setField(Object owner, String name, Object value) {
        try {
            FieldUtils.writeField(owner, name, value, true);
        } catch (IllegalAccessException | IllegalArgumentException e) {
            throw otherClient(e);
        }
    }

    private static IllegalStateException otherClient(Exception cause) {
        return new IllegalStateException(
                "The cluster's own kafka-clients has replaced the one in Sash's jar. Set"
                        + " classloader.resolve-order to child-first.",
                cause);
    }
}
