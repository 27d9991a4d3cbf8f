package dev.sash.app.connector.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.core.fs.FileSystem;

/** Writes a file under another name and then moves it into place, so that a failure leaves the old one as it was. */
public final class AtomicFile {
    /** Writes the file's bytes. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** A device or a named pipe, which is written to and never replaced. */
    public static boolean isDevice(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    }

    /** Writes to any of Flink's file systems. Few can replace a file in one step, so the old one is removed first. */
    static void write(org.apache.flink.core.fs.Path path, Content content) throws IOException {
        if ("file".equals(path.toUri().getScheme())) {
            // Flink knows nothing of links, devices and permissions.
            write(Path.of(path.toUri().getPath()), content);
            return;
        }
        FileSystem files = path.getFileSystem();
        var draft = new org.apache.flink.core.fs.Path(path.getParent(), draftName());
        try {
            write(files.create(draft, FileSystem.WriteMode.NO_OVERWRITE), isGzip(path.getName()), content);
            if (files.exists(path)) {
                files.delete(path, false);
            }
            if (!files.rename(draft, path)) {
                throw new IOException("the file system did not move the finished file into place");
            }
        } finally {
            if (files.exists(draft)) {
                files.delete(draft, false);
            }
        }
    }

    /** A name that ends in {@code .gz} is compressed. */
    public static void write(Path path, Content content) throws IOException {
        boolean gzip = isGzip(path.toString());
        if (isDevice(path)) {
            write(Files.newOutputStream(path), gzip, content);
            return;
        }
        Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        Path draft = target.resolveSibling(draftName());
        Path folder = target.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            Files.createFile(draft);
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (old != null && Files.exists(target)) {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            }
            // Not truncated, since ext4 would then hold up the close until it has started to write all to the disk.
            write(Files.newOutputStream(draft, StandardOpenOption.WRITE), gzip, content);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String draftName() {
        return ".sash-" + UUID.randomUUID();
    }

    private static boolean isGzip(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    private static void write(OutputStream file, boolean gzip, Content content) throws IOException {
        try (file;
                OutputStream out = gzip ? new GZIPOutputStream(file, 1 << 16) : file) {
            content.writeTo(out);
        }
    }
}
