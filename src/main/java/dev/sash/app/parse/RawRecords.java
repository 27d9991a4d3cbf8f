package dev.sash.app.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A cursor over the records of a stream, as bytes. It gives a record as soon as its end has arrived. */
final class RawRecords {
    static final int KEPT_OF_A_LONG_RECORD = 1000;

    private final InputStream in;
    private final Framing framing;
    private byte[] buffer = new byte[1 << 16];
    private long bufferOffset;
    private int position;
    private int limit;
    private boolean ended;
    private long nextLine = 1;
    private boolean afterCarriageReturn;
    private boolean again;

    private int from;
    private int to;
    private long line;
    private long offset;
    private byte[] startOfLongRecord = {};
    private boolean tooLong;

    RawRecords(InputStream in, Framing framing) {
        this.in = in;
        this.framing = framing;
    }

    boolean next() throws IOException {
        if (again) {
            again = false;
            return true;
        }
        if (!skipToRecord()) {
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
    void stay() {
        again = true;
    }

    /** Passes over some of the records that start before an offset: those at hand that are plainly a line each. */
    void skipSomeBefore(long target) {
        int stop = (int) Math.min(limit, target - bufferOffset) - Long.BYTES;
        long lastWasReturn = 0;
        int lines = 0;
        int scanned = position;
        for (int at = position; at <= stop; at += Long.BYTES) {
            long word = EightBytes.at(buffer, at);
            if (framing.mayJoinLines(word) != 0) {
                break;
            }
            long returns = EightBytes.equalTo('\r', word);
            long feeds = EightBytes.equalTo('\n', word);
            lines += EightBytes.count(returns | (feeds & ~(returns << Byte.SIZE | lastWasReturn)));
            lastWasReturn = returns >>> (Long.SIZE - Byte.SIZE);
            scanned = at + Long.BYTES;
        }
        nextLine += lines;
        while (scanned > position && !Framing.isBreak(buffer[scanned - 1])) {
            scanned--;
        }
        afterCarriageReturn = scanned > position && buffer[scanned - 1] == '\r';
        position = scanned;
    }

    private boolean skipToRecord() throws IOException {
        while (position < limit || fill()) {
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
        } else if (limit == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(2 * limit, Limits.RECORD_BYTES + 1));
        }
        int count = in.read(buffer, limit, buffer.length - limit);
        ended = count < 0;
        limit += Math.max(count, 0);
        return !ended;
    }

    /** Valid until the next call of {@link #next}. Of a record that is too long, only the start. */
    byte[] bytes() {
        return tooLong ? startOfLongRecord : buffer;
    }

    int from() {
        return from;
    }

    int to() {
        return to;
    }

    String text() {
        return new String(bytes(), from, to - from, UTF_8);
    }

    boolean isTooLong() {
        return tooLong;
    }

    boolean isValidText() {
        return tooLong || Utf8.isValid(buffer, from, to);
    }

    /** Where the record starts, from 1. */
    long line() {
        return line;
    }

    /** Where the record starts, in bytes. */
    long offset() {
        return offset;
    }
}
