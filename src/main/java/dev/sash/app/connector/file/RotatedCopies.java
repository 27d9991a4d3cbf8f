package dev.sash.app.connector.file;

import dev.sash.app.format.record.Framing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a copy of a log, such as {@code app.log.1} or {@code app.log-20250303.gz}, go on from where the log itself was
 * read to. A copy has the log's name with such an ending, and starts with the same text.
 */
final class RotatedCopies {
    private static final int MOST_REMEMBERED = 1024;
    private static final int HEAD_BYTES = 1024;
    private static final int LONGEST_HEADER = 64 << 10;
    private static final Pattern GENERATION = Pattern.compile("\\.\\d{1,3}$");
    private static final Pattern ENDING = Pattern.compile("(?=.)(?:[-.]\\d+)*(?:\\.gz)?");

    /** How far one text has been read, in whichever of its files. */
    static final class Progress {
        private final String firstName;
        private final String log;
        private String head = "";

        /** Records that start before this position have been given. */
        long next;

        private Progress(String name) {
            this.firstName = name;
            this.log = GENERATION.matcher(name).replaceFirst("");
        }

        private boolean mayBeCopiedTo(String name) {
            return !name.equals(firstName)
                    && name.startsWith(log)
                    && ENDING.matcher(name.substring(log.length())).matches();
        }

        /** Either file may be the shorter, such as a copy that is still being made. */
        private boolean fits(String text) {
            return head.startsWith(text) || text.startsWith(head);
        }
    }

    private final Deque<Progress> recent = new ArrayDeque<>();

    /**
     * The progress of a file that now starts so.
     *
     * @param before what it had so far, if it has only grown since
     */
    Progress of(String name, String head, @Nullable Progress before) {
        Progress progress = before != null && before.fits(head)
                ? before
                : recent.stream()
                        .filter(other -> other.next > 0 && other.mayBeCopiedTo(name) && other.fits(head))
                        .findFirst()
                        .orElseGet(() -> new Progress(name));
        progress.head = head.length() > progress.head.length() ? head : progress.head;
        recent.remove(progress);
        recent.addFirst(progress);
        if (recent.size() > MOST_REMEMBERED) {
            recent.removeLast();
        }
        return progress;
    }

    /** The start of a text, and of what follows its first line, since different tables can share a long header. */
    static byte[] headOf(InputStream text) throws IOException {
        byte[] start = text.readNBytes(LONGEST_HEADER + HEAD_BYTES);
        int line = 0;
        while (line < start.length && !Framing.isBreak(start[line])) {
            line++;
        }
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        head.write(start, 0, Math.min(line, HEAD_BYTES));
        head.write(start, line, Math.min(start.length - line, HEAD_BYTES));
        return head.toByteArray();
    }
}
