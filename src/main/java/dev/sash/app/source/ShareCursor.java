package dev.sash.app.source;

import dev.sash.app.model.Decoded;
import dev.sash.app.parse.RecordStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The records of one share of the files. Small and compressed files go to the shares in turn. A large one is dealt out
 * in stripes: each of its readers finds every record's end, which is cheap, but decodes only those in its own stripes.
 * So no reader has to guess whether it starts inside a quoted cell, and all know the true line.
 */
final class ShareCursor implements Closeable {
    private static final int STRIPE_BITS = 20;
    /** Each reader of a file reads all its bytes, so more would only load the disk. */
    private static final int MOST_READERS_OF_A_FILE = 8;

    private final InputFiles files;
    private final List<InputFiles.Entry> entries;
    private final Share share;
    private int fileIndex = -1;
    private @Nullable RecordStream stream;

    ShareCursor(InputFiles files, Share share) {
        this.files = files;
        this.entries = files.entries();
        this.share = share;
    }

    /** Null at the end. */
    @Nullable
    Decoded next() {
        try {
            while (true) {
                Decoded record = stream == null ? null : stream.next();
                if (record != null) {
                    return record;
                }
                close();
                if (fileIndex + 1 == entries.size()) {
                    return null;
                }
                openMyPart(entries.get(++fileIndex));
            }
        } catch (IOException e) {
            throw InputFiles.cannotRead(entries.get(fileIndex).name(), e);
        }
    }

    private void openMyPart(InputFiles.Entry file) throws IOException {
        int turn = Math.floorMod(share.index() - fileIndex, share.count());
        long stripes = (file.size() >> STRIPE_BITS) + 1;
        int readers = (int) Math.min(stripes, Math.min(share.count(), MOST_READERS_OF_A_FILE));
        if (turn >= readers) {
            return;
        }
        stream = files.open(file);
        if (readers > 1 && stream.isWorthSharing()) {
            stream.takeOnly(offset -> {
                int stripe = (int) (offset >> STRIPE_BITS);
                long ahead = Math.floorMod(turn - stripe, readers);
                return Math.max(offset, (stripe + ahead) << STRIPE_BITS);
            });
        } else if (turn > 0) {
            close();
        }
    }

    /** The stream that the last record came from. */
    RecordStream stream() {
        return Objects.requireNonNull(stream);
    }

    @Override
    public void close() throws IOException {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
