package dev.sash.app.connector.kafka.source;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.kafka.common.memory.MemoryPool;

/**
 * Gives the consumer the array of an earlier answer for its next. A new array of megabytes for each fetch would keep
 * the garbage collector marking the whole heap.
 */
final class ReceiveBuffers implements MemoryPool {
    /** Smaller answers cost the collector nothing. Larger ones are rounded up to it, so that the next fits too. */
    private static final int LARGE = 1 << 19;

    /** Weak, so that the memory is free again once a backlog is read. */
    private final Queue<WeakReference<byte[]>> unused = new ArrayDeque<>();

    /** Nothing may read the array after this. */
    void reuse(byte[] array) {
        if (array.length >= LARGE) {
            unused.add(new WeakReference<>(array));
        }
    }

    @Override
    public ByteBuffer tryAllocate(int size) {
        if (size < LARGE) {
            return ByteBuffer.allocate(size);
        }
        byte[] array = null;
        while (!unused.isEmpty() && (array == null || array.length < size)) {
            array = unused.remove().get();
        }
        if (array == null || array.length < size) {
            array = new byte[Math.max(size, (size + LARGE) & -LARGE)];
        }
        return ByteBuffer.wrap(array, 0, size).slice();
    }

    /** Kafka calls this only for an answer that it gives up on. */
    @Override
    public void release(ByteBuffer buffer) {}

    @Override
    public long size() {
        return Long.MAX_VALUE;
    }

    @Override
    public long availableMemory() {
        return Long.MAX_VALUE;
    }

    @Override
    public boolean isOutOfMemory() {
        return false;
    }
}
