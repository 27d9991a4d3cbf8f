package dev.sash.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** Writes a {@link Load} to a file. */
final class Inputs {
    private Inputs() {}

    /** Lines of key, time and value, with no header. The key is that many words. */
    static Path csv(Path file, Load load, int words, boolean isoTimes) throws IOException {
        try (Writer out = open(file)) {
            for (long n = 0; n < load.events(); n++) {
                long bits = load.bits(n);
                for (int word = 1; word < words; word++) {
                    out.write(Load.keyName(load.key(load.bits(bits + word))) + " ");
                }
                Object time = isoTimes ? Instant.ofEpochMilli(load.time(n, bits)) : load.time(n, bits);
                out.write(Load.keyName(load.key(bits)) + "," + time + "," + load.value(bits) + "\n");
            }
        }
        return file;
    }

    private static Writer open(Path file) throws IOException {
        OutputStream bytes = Files.newOutputStream(file);
        return new BufferedWriter(new OutputStreamWriter(
                file.toString().endsWith(".gz")
                        ? new GZIPOutputStream(bytes, 1 << 16) {
                            {
                                def.setLevel(Deflater.BEST_SPEED);
                            }
                        }
                        : bytes,
                UTF_8));
    }
}
