package dev.sash.app.connector.file;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets a copy of a log, such as {@code app.log.1} or {@code app.log-20250303.gz}, go on from where the log itself was
 * read to. A copy has the log's name with such an ending, and starts with the same text.
 */
final class RotatedCopies {
    /** So much of a file's text is compared. */
    static final int HEAD_BYTES = 1024;

    private static final int MOST_REMEMBERED = 1024;
    private static final Pattern ENDING = Pattern.compile("(?:[-.]\\d+)*(?:\\.gz)?$");

    /** How far one text has been read, in whichever of its files. */
    static final class Progress {
        private final String firstName;
        private final String log;
        private String head = "";

        /** Records that start before this position have been given. */
        long next;

        private Progress(String name) {
            this.firstName = name;
            this.log = logOf(name);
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
        String log = logOf(name);
        Progress progress = before != null && before.fits(head)
                ? before
                : recent.stream()
                        .filter(other -> other.next > 0 && other.log.equals(log))
                        .filter(other -> !other.firstName.equals(name) && other.fits(head))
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

    private static String logOf(String name) {
        return ENDING.matcher(name).replaceFirst("");
    }
}
