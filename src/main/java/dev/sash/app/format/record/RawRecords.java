package dev.sash.app.format.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.format.RecordStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A cursor over the records of a stream, as bytes. It gives a record as soon as its end has arrived. */
public final class RawRecords {
    public static final int KEPT_OF_A_LONG_RECORD = 1000;

    private final InputStream in;
    private final Framing framing;

    /** Its end stays unused, so that a {@link CellBatch} can borrow it. */
    private byte[] buffer = new byte[(1 << 17) + CellBatch.PADDING];

    private long bufferOffset;
    private int position;
    private int limit;
    private boolean ended;
    private long nextLine = 1;
    private boolean afterCarriageReturn;
    private boolean again;
    private long stop = Long.MAX_VALUE;
    /** Lines are counted from here. */
    private @Nullable RecordBoundary boundary;

    private int from;
    private int to;
    private long line;
    private long offset;
    private byte[] startOfLongRecord = {};
    private boolean tooLong;

    public RawRecords(InputStream in, Framing framing) {
        this.in = in;
        this.framing = framing;
    }

    /** Like {@link #next}, but false if the record has not arrived whole. {@link #bytes} then stay where they are. */
    public boolean nextAtHand() throws IOException {
        if (!skipToRecord(false) || bufferOffset + position >= stop) {
            return false;
        }
        int end = framing.end(buffer, position, limit, ended);
        if (end == Framing.INCOMPLETE) {
            return false;
        }
        line = nextLine;
        offset = bufferOffset + position;
        tooLong = false;
        from = position;
        to = end;
        passTo(end);
        return true;
    }

    /** The index in {@link #bytes} up to which the bytes of this range of the stream have arrived. */
    public int atHand() {
        return (int) Math.min(limit, stop - bufferOffset);
    }

    /** Passes over so many lines, the first of which is the current record's, up to an index in {@link #bytes}. */
    public void skipLines(int count, int end) {
        nextLine = line + count;
        position = end;
        afterCarriageReturn = false;
    }

    public boolean next() throws IOException {
        if (again) {
            again = false;
            return true;
        }
        if (!skipToRecord(true) || bufferOffset + position >= stop) {
            return false;
        }
        line = nextLine;
        offset = bufferOffset + position;
        int end = framing.end(buffer, position, limit, ended);
        while (end == Framing.INCOMPLETE && !ended && limit - position <= Limits.RECORD_BYTES) {
            fill();
            end = framing.end(buffer, position, limit, ended || limit - position > Limits.RECORD_BYTES);
        }
        tooLong = end == Framing.INCOMPLETE && !ended;
        if (tooLong) {
            skipLongRecord();
        } else {
            from = position;
            to = end == Framing.INCOMPLETE ? limit : end;
            passTo(to);
        }
        return true;
    }

    /** Makes {@link #next} give the current record once more. */
    public void stay() {
        again = true;
    }

    /**
     * Gives only the records that start in a range of offsets.
     *
     * @param text opens the stream once more
     */
    public void takeOnly(long start, long end, RecordStream.Opener text) throws IOException {
        RecordBoundary found = RecordBoundary.before(start, text, framing);
        if (found != null && found.offset() >= bufferOffset + limit) {
            in.skipNBytes(found.offset() - (bufferOffset + limit));
            boundary = found;
            bufferOffset = found.offset();
            position = 0;
            limit = 0;
            nextLine = 1;
            again = false;
        }
        boolean more = next();
        while (more && offset < start) {
            more = next();
        }
        stop = end;
        again = more && offset < stop;
    }

    private boolean skipToRecord(boolean mayRead) throws IOException {
        while (position < limit || (mayRead && fill())) {
            byte b = buffer[position];
            if (!Framing.isBreak(b) && !framing.isFiller(b)) {
                afterCarriageReturn = false;
                return true;
            }
            countLine(b);
            position++;
        }
        return false;
    }

    private void skipLongRecord() throws IOException {
        startOfLongRecord = Arrays.copyOfRange(buffer, position, position + KEPT_OF_A_LONG_RECORD);
        from = 0;
        to = KEPT_OF_A_LONG_RECORD;
        int end = Framing.INCOMPLETE;
        while (end == Framing.INCOMPLETE) {
            passTo(limit);
            end = fill() ? framing.endOfRest(buffer, position, limit) : limit;
        }
        passTo(end);
    }

    private void passTo(int end) {
        if (framing.spansLines()) {
            for (int at = position; at < end; at++) {
                countLine(buffer[at]);
            }
        }
        position = end;
    }

    private void countLine(byte b) {
        if (b == '\r' || (b == '\n' && !afterCarriageReturn)) {
            nextLine++;
        }
        afterCarriageReturn = b == '\r';
    }

    private boolean fill() throws IOException {
        if (ended) {
            return false;
        }
        if (position > 0) {
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            bufferOffset += position;
            limit -= position;
            position = 0;
        } else if (limit == buffer.length - CellBatch.PADDING) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * limit, Limits.RECORD_BYTES + 1) + CellBatch.PADDING);
        }
        int count = in.read(buffer, limit, buffer.length - CellBatch.PADDING - limit);
        ended = count < 0;
        limit += Math.max(count, 0);
        return !ended;
    }

    /** Valid until the next call of {@link #next}. Of a record that is too long, only the start. */
    public byte[] bytes() {
        return tooLong ? startOfLongRecord : buffer;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public String text() {
        return new String(bytes(), from, to - from, UTF_8);
    }

    /** Whether each line is a record, unless it has quotes. */
    public boolean isByLines() {
        return framing.isByLines();
    }

    public boolean isTooLong() {
        return tooLong;
    }

    public boolean isValidText() {
        return tooLong || Utf8.isValid(buffer, from, to);
    }

    /** The byte at which the record starts. */
    public long offset() {
        return offset;
    }

    /** The line on which the record starts, from 1, not counting the {@link #linesBefore}. */
    public long line() {
        return line;
    }

    /** The lines that were jumped over. They are counted when first asked for, which reads the file up to here. */
    public long linesBefore() {
        return boundary == null ? 0 : boundary.linesBefore();
    }
}
