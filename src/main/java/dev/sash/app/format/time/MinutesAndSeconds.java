package dev.sash.app.format.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.display.Decimals;
import dev.sash.app.format.record.Cell;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes the minutes and seconds out of a time that is written in a pattern: {@code 3/24/25 9:41:07 PM} becomes {@code
 * 3/24/25 9:00:00 PM}. Many records share that text, so java.time has to read only few.
 */
final class MinutesAndSeconds {
    /** They follow the first colon, if there are any, and nothing else depends on them. A zone's name may. */
    private static final Pattern SUITABLE =
            Pattern.compile("[^:msSAnNBzpXxZOVv\\[]*?(?:[HhKk](:mm(?::ss(?:[.,]S{1,9})?)?)[^msSAnNBzpv\\[]*)?");

    private static final int FRACTION_DIGITS = 9;
    private static final int FRACTION_AT = ":mm:ss.".length();

    /** Such as {@code :mm:ss}. */
    private final String part;

    private long nanos;

    private MinutesAndSeconds(String part) {
        this.part = part;
    }

    /** Null if the pattern does not allow it. */
    static @Nullable MinutesAndSeconds of(String pattern) {
        Matcher suitable = SUITABLE.matcher(pattern);
        return suitable.matches() ? new MinutesAndSeconds(suitable.group(1) == null ? "" : suitable.group(1)) : null;
    }

    /** The text of the cell's full hour, or null if its minutes or seconds are unusual. */
    @Nullable
    String takeFrom(Cell cell) {
        if (part.isEmpty()) {
            nanos = 0;
            return cell.toString();
        }
        byte[] text = new byte[cell.length()];
        cell.copyTo(text, 0);
        int colon = 0;
        while (colon < text.length && text[colon] != ':') {
            colon++;
        }
        // 24:00 is a time, but 24:30 is none.
        if (colon + part.length() > text.length || (colon >= 2 && text[colon - 2] == '2' && text[colon - 1] == '4')) {
            return null;
        }
        long minutes = take(text, colon + ":".length(), 2);
        long seconds = part.length() > ":mm".length() ? take(text, colon + ":mm:".length(), 2) : 0;
        int digits = Math.max(0, part.length() - FRACTION_AT);
        long fraction = take(text, colon + FRACTION_AT, digits);
        nanos = (minutes * 60 + seconds) * Decimals.tenTo(FRACTION_DIGITS)
                + fraction * Decimals.tenTo(FRACTION_DIGITS - digits);
        return (minutes | seconds | fraction) < 0 || minutes > 59 || seconds > 59 ? null : new String(text, UTF_8);
    }

    /** Reads so many digits, and puts zeros in their place. Negative if they are not all digits. */
    private static long take(byte[] text, int from, int count) {
        long number = 0;
        for (int at = from; at < from + count; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return -1;
            }
            number = number * 10 + text[at] - '0';
            text[at] = '0';
        }
        return number;
    }

    /** What was taken last. */
    long nanos() {
        return nanos;
    }
}
