package dev.sash.app.connector.file;

import dev.sash.app.connector.Input;
import dev.sash.app.connector.live.LiveRecords.Receiver;
import dev.sash.app.format.DecoderSpec;
import dev.sash.app.format.RecordStream;
import dev.sash.app.format.record.Framing;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Decoded;
import dev.sash.app.model.Setting;
import dev.sash.app.model.UsageException;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;

/**
 * How far a file has been read that may still be written to. A writer can pause anywhere, so the file's last record
 * waits if it may be cut short: until more follows, or the file has not changed for long enough to be finished.
 */
final class FollowedFile {
    /** So many bytes at the end of what was read tell a file that has grown from one that was written anew. */
    private static final int TAIL_BYTES = 128;

    /** The pieces of a record that is cut short can come in batches of their own. */
    private static final int LAST_BATCHES = 3;

    private final DecoderSpec spec;
    private final long split;
    private final long finishedAfter;
    private FileListing.Entry entry;
    private long size = -1;
    private long modified;
    private long changedAt;
    private boolean changed;

    private long sizeWhenRead;
    private byte[] tail = {};
    private boolean mayBeCutShort;

    /** Records that start before this position have been given. */
    private long next;

    private boolean holdsBack;
    private long heldBack = Long.MAX_VALUE;

    FollowedFile(FileListing.Entry entry, DecoderSpec spec, long split, long finishedAfter) {
        this.entry = entry;
        this.spec = spec;
        this.split = split;
        this.finishedAfter = finishedAfter;
    }

    String name() {
        return entry.name();
    }

    void update(FileListing.Entry current, long now) throws IOException {
        entry = current;
        FileStatus status = entry.path().getFileSystem().getFileStatus(entry.path());
        if (status.getLen() != size || status.getModificationTime() != modified) {
            // The file system's clock may differ from this one, so it only dates a file that is seen for the first
            // time.
            changedAt = size < 0 ? Math.min(now, status.getModificationTime()) : now;
            size = status.getLen();
            modified = status.getModificationTime();
            changed = true;
        }
    }

    boolean isDue(long now) {
        return changed || (holdsBack && isFinished(now));
    }

    private boolean isFinished(long now) {
        return now - changedAt >= finishedAfter;
    }

    /** The earliest time of the records that wait, as {@link Receiver#expect} takes it. */
    long heldBack() {
        return heldBack;
    }

    void read(Receiver receiver, long now) throws IOException {
        boolean grown = sizeWhenRead <= size && startsAsTail(bytesBefore(sizeWhenRead));
        if (!grown) {
            next = 0;
        } else if (size > sizeWhenRead && next > 0 && !holdsBack && mayBeCutShort) {
            warnIfLineGoesOn(receiver);
        }
        tail = bytesBefore(size);
        sizeWhenRead = size;
        holdsBack = false;
        heldBack = Long.MAX_VALUE;
        try {
            if (size > 0) {
                decode(receiver, isFinished(now));
            }
        } catch (EOFException | UsageException e) {
            // Half a header, half a character or half a compressed file.
            if (isFinished(now) || (e instanceof UsageException && !endsWithinLine())) {
                throw e instanceof IOException cut ? Input.cannotRead(name(), cut) : (UsageException) e;
            }
            holdsBack = true;
            heldBack = Decoded.NO_TIME;
        }
        changed = false;
    }

    /** A closing bracket does not count: it moves when a JSON array gets another item. */
    private boolean startsAsTail(byte[] bytes) {
        int length = tail.length;
        while (length > 0 && "]  \t\r\n".indexOf(tail[length - 1]) >= 0) {
            length--;
        }
        return bytes.length >= length && Arrays.equals(tail, 0, length, bytes, 0, length);
    }

    private boolean endsWithinLine() {
        return tail.length > 0 && !Framing.isBreak(tail[tail.length - 1]);
    }

    private boolean isCompressed() {
        return name().endsWith(".gz");
    }

    private void warnIfLineGoesOn(Receiver receiver) throws IOException {
        byte[] added = bytesBefore(sizeWhenRead + 1);
        if (added.length > 0 && !Framing.isBreak(added[added.length - 1])) {
            receiver.give(new Decoded.Note(
                    "Warning: the last line of " + name() + " went on after a pause longer than " + Setting.IDLE
                            + ", and had been read without its end. Raise " + Setting.IDLE
                            + " above the longest pause of the program that writes.",
                    0));
        }
    }

    private byte[] bytesBefore(long end) throws IOException {
        try (FSDataInputStream in = entry.path().getFileSystem().open(entry.path())) {
            long start = Math.max(0, end - TAIL_BYTES);
            in.seek(start);
            return in.readNBytes((int) (end - start));
        }
    }

    private void decode(Receiver receiver, boolean finished) throws IOException {
        // A file that grows meanwhile ends where it was seen to end.
        RecordStream.Opener asListed =
                () -> new BoundedInputStream(entry.path().getFileSystem().open(entry.path()), size);
        try (RecordStream stream = RecordStream.ofFile(spec, name(), asListed, System.currentTimeMillis())
                .inSplit(split)) {
            mayBeCutShort =
                    !isCompressed() && tail.length > 0 && !stream.parser().isWholeAfter(tail[tail.length - 1]);
            if (next > 0 && stream.isWorthSharing()) {
                stream.takeOnly(next, Long.MAX_VALUE);
            }
            List<Batch> last = new ArrayList<>();
            for (Decoded records = stream.nextBatch(); records != null; records = stream.nextBatch()) {
                if (!(records instanceof Batch batch)) {
                    receiver.give(records);
                } else if (last.add(batch) && last.size() > LAST_BATCHES) {
                    emitNewRows(last.remove(0), Long.MAX_VALUE, receiver);
                }
            }
            long end = finished ? Long.MAX_VALUE : holdBack(last);
            last.forEach(batch -> emitNewRows(batch, end, receiver));
        }
    }

    /**
     * Holds back a last row that may be cut short, and unreadable rows at the end, which may be half a record.
     * Returns the position of the first of them.
     */
    private long holdBack(List<Batch> last) {
        long end = Long.MAX_VALUE;
        boolean cutShort = mayBeCutShort;
        long earliest = Long.MAX_VALUE;
        for (int i = last.size() - 1; i >= 0; i--) {
            Batch batch = last.get(i);
            for (int row = batch.size() - 1; row >= 0 && batch.origins().position(row) >= next; row--) {
                long time = batch.times().millis()[row];
                if (!cutShort && !batch.rejects().containsKey(row)) {
                    // For a record whose time is cut off, the one before it stands in.
                    heldBack = earliest == Decoded.NO_TIME ? time : earliest;
                    return end;
                }
                cutShort = false;
                holdsBack = true;
                earliest = Math.min(earliest, time);
                end = batch.origins().position(row);
            }
        }
        heldBack = earliest;
        return end;
    }

    /** Gives the rows that are new and start before {@code end}. */
    private void emitNewRows(Batch batch, long end, Receiver receiver) {
        int from = rowsBefore(next, batch);
        int to = rowsBefore(end, batch);
        if (from < to) {
            receiver.give(from == 0 && to == batch.size() ? batch : batch.rows(from, to));
            next = batch.origins().position(to - 1) + 1;
        }
    }

    private static int rowsBefore(long position, Batch batch) {
        int rows = 0;
        while (rows < batch.size() && batch.origins().position(rows) < position) {
            rows++;
        }
        return rows;
    }
}
