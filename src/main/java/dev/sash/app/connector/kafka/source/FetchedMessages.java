package dev.sash.app.connector.kafka.source;

import dev.sash.app.format.Message;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The messages that one poll has brought of a partition, from the reader's offset up to its stop. */
final class FetchedMessages implements Iterator<Message> {
    final PartitionProgress progress;

    private final Queue<Supplier<Iterator<? extends Message>>> batches = new ArrayDeque<>();
    private final long from;

    private Iterator<? extends Message> batch = Collections.emptyIterator();
    private @Nullable Message next;
    private boolean hasNext;
    private boolean reachedStop;
    private long lastTimestamp;
    private long bytes;

    FetchedMessages(PartitionProgress progress) {
        this.progress = progress;
        this.from = progress.offset;
    }

    /** The batch is opened when its turn comes. */
    void add(Supplier<Iterator<? extends Message>> messages) {
        batches.add(messages);
    }

    /** The message that was given before is no longer valid after this call. */
    @Override
    public boolean hasNext() {
        while (!hasNext && !reachedStop) {
            if (batch.hasNext()) {
                Message message = batch.next();
                reachedStop = message.offset() >= progress.stop;
                // A broker sends whole batches, so the first may start before the offset that was asked for.
                hasNext = message.offset() >= from && !reachedStop;
                // The test costs less than storing a reference.
                if (next != message) {
                    next = message;
                }
            } else if (batches.isEmpty()) {
                return false;
            } else {
                batch = batches.remove().get();
            }
        }
        return hasNext;
    }

    @Override
    public Message next() {
        Message message = hasNext() ? next : null;
        if (message == null) {
            throw new NoSuchElementException();
        }
        hasNext = false;
        lastTimestamp = message.timestamp();
        bytes += Math.max(0, message.keyLength()) + Math.max(0, message.valueLength());
        return message;
    }

    boolean reachedStop() {
        return reachedStop;
    }

    /** That of the message that was given last. */
    long lastTimestamp() {
        return lastTimestamp;
    }

    /** The size of the keys and values that were given since the last call. */
    long takeBytes() {
        long taken = bytes;
        bytes = 0;
        return taken;
    }
}
