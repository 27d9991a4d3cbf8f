package dev.sash.app.format.record;

import dev.sash.app.column.EightBytes;
import dev.sash.app.format.RecordStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A record's start in the middle of a file, which a reader can jump to without reading what lies before. */
final class RecordBoundary {
    private static final int LOOK_BACK = 256 << 10;
    private static final int CHUNK = 1 << 16;

    private final RecordStream.Opener text;
    private final long offset;
    private long linesBefore = -1;

    private RecordBoundary(RecordStream.Opener text, long offset) {
        this.text = text;
        this.offset = offset;
    }

    /** One shortly before an offset, or null if the bytes there do not show where records start. */
    static @Nullable RecordBoundary before(long target, RecordStream.Opener text, Framing framing) throws IOException {
        long from = target - LOOK_BACK;
        if (from <= 0) {
            return null;
        }
        byte[] bytes;
        try (InputStream in = text.open()) {
            in.skipNBytes(from);
            bytes = in.readNBytes(LOOK_BACK + Limits.RECORD_BYTES + 1);
        }
        int at = framing.sureEnd(bytes, Math.min(LOOK_BACK, bytes.length));
        if (at == Framing.INCOMPLETE) {
            return null;
        }
        while (at < bytes.length && Framing.isBreak(bytes[at])) {
            at++;
        }
        return at > LOOK_BACK ? null : new RecordBoundary(text, from + at);
    }

    long offset() {
        return offset;
    }

    /** Counted only when asked, since only a reject or a message names a line. */
    synchronized long linesBefore() {
        if (linesBefore < 0) {
            try (InputStream in = text.open()) {
                linesBefore = countLines(in);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return linesBefore;
    }

    private long countLines(InputStream in) throws IOException {
        byte[] bytes = new byte[CHUNK];
        long lines = 0;
        long lastWasReturn = 0;
        for (long left = offset; left > 0; left -= CHUNK) {
            int count = in.readNBytes(bytes, 0, (int) Math.min(left, CHUNK));
            for (int at = 0; at < count; at += Long.BYTES) {
                long word = EightBytes.at(bytes, at, count);
                long returns = EightBytes.equalTo('\r', word);
                long feeds = EightBytes.equalTo('\n', word);
                lines += EightBytes.count(returns | (feeds & ~(returns << Byte.SIZE | lastWasReturn)));
                lastWasReturn = returns >>> (Long.SIZE - Byte.SIZE);
            }
        }
        return lines;
    }
}
