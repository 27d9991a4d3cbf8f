package dev.sash.app.connector.file;

import dev.sash.app.format.RecordStream;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Decoded;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes the first records of a large file while embedded Flink starts, and drops them. That start leaves a core idle,
 * on which Java can then compile the decoder before the job needs it.
 */
final class DecoderWarmup {
    private static final Logger LOG = LoggerFactory.getLogger(DecoderWarmup.class);

    /** A smaller file is read before the compiled code pays. */
    private static final long LEAST_BYTES = 64 << 20;

    /** Enough for the launcher's thresholds of compilation. */
    private static final int RECORDS = Integer.getInteger("w", 300_000);

    private DecoderWarmup() {}

    static void start(InputFiles files) {
        if (files.entries().get(0).size() >= LEAST_BYTES) {
            Thread thread = new Thread(() -> decode(files), "Decoder warm-up");
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((same, cause) -> LOG.debug("The job will meet this too", cause));
            thread.start();
        }
    }

    private static void decode(InputFiles files) {
        try (RecordStream stream = files.open(0)) {
            int records = 0;
            for (Decoded next = stream.nextBatch(); next != null && records < RECORDS; next = stream.nextBatch()) {
                records += next instanceof Batch batch ? batch.size() : 0;
            }
        } catch (IOException e) {
            throw new java.io.UncheckedIOException(e);
        }
    }
}
