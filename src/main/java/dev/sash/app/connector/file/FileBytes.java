package dev.sash.app.connector.file;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import org.apache.commons.io.input.MemoryMappedFileInputStream;

/** Opens a listed file. A large local one is mapped into memory, which is several times faster than reading it. */
final class FileBytes {
    private static final int MAPPED_AT_ONCE = 4 << 20;

    private FileBytes() {}

    static InputStream open(FileListing.Entry file) throws IOException {
        URI address = file.path().toUri();
        if ("file".equals(address.getScheme()) && file.size() >= MAPPED_AT_ONCE) {
            InputStream mapped = MemoryMappedFileInputStream.builder()
                    .setPath(Path.of(address.getPath()))
                    .setBufferSize(MAPPED_AT_ONCE)
                    .get();
            try {
                // The stream maps nothing before its first read.
                mapped.read(new byte[0]);
                return mapped;
            } catch (IOException cannotBeMapped) {
                // As on some mounts of object stores.
                mapped.close();
            }
        }
        return file.path().getFileSystem().open(file.path());
    }
}
