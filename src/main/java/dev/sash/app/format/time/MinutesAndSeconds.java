package dev.sash.app.format.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.app.display.Decimals;
import dev.sash.app.format.record.Cell;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the minutes and seconds out of a time that is written in a pattern: {@code 3/24/25 9:41:07 PM} becomes {@code
 * 3/24/25 9:00:00 PM}. Many records share that text, so java.time has to read only few.
 */
final class MinutesAndSeconds {
    /** They follow the first colon, if there are any, and nothing else depends on them. A zone's name may. */
    private static final Pattern AFTER_A_COLON =
            Pattern.compile("[^:msSAnNBzpXxZOVv\\[]*?(?:[HhKk](:mm(?::ss(?:[.,]S{1,9})?)?)[^msSAnNBzpv\\[]*)?");

    /** Or they come last, apart from one quoted letter. */
    private static final Pattern AT_THE_END =
            Pattern.compile("[^msSAnNBzpv\\[]*[HhKk](mm(?:ss(?:[.,]?S{1,9})?)?(?:'[A-RT-Z]')?)");

    private static final int FRACTION_DIGITS = 9;

    /** Such as {@code :mm:ss}, with a character for each of the text's. */
    private final String part;

    // Where each lies in the part; -1 if it is not there.
    private final int minutesAt;
    private final int secondsAt;
    private final int fractionAt;
    private final int fractionDigits;

    private long nanos;

    private MinutesAndSeconds(String part) {
        this.part = part;
        this.minutesAt = part.indexOf('m');
        this.secondsAt = part.indexOf('s');
        this.fractionAt = part.indexOf('S');
        this.fractionDigits = fractionAt < 0 ? 0 : part.lastIndexOf('S') + 1 - fractionAt;
    }

    /** Null if the pattern does not allow it. */
    static @Nullable MinutesAndSeconds of(String pattern) {
        return Stream.of(AFTER_A_COLON, AT_THE_END)
                .map(kind -> kind.matcher(pattern))
                .filter(Matcher::matches)
                .map(found -> new MinutesAndSeconds(
                        Objects.requireNonNullElse(found.group(1), "").replace("'", "")))
                .findFirst()
                .orElse(null);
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
        int start = part.startsWith(":") ? firstColon(text) : text.length - part.length();
        // 24:00 is a time, but 24:30 is none.
        if (start < 0
                || start + part.length() > text.length
                || (start >= 2 && text[start - 2] == '2' && text[start - 1] == '4')) {
            return null;
        }
        long minutes = take(text, start + minutesAt, 2);
        long seconds = take(text, start + secondsAt, secondsAt < 0 ? 0 : 2);
        long fraction = take(text, start + fractionAt, fractionDigits);
        nanos = (minutes * 60 + seconds) * Decimals.tenTo(FRACTION_DIGITS)
                + fraction * Decimals.tenTo(FRACTION_DIGITS - fractionDigits);
        return (minutes | seconds | fraction) < 0 || minutes > 59 || seconds > 59 ? null : new String(text, UTF_8);
    }

    private static int firstColon(byte[] text) {
        int at = 0;
        while (at < text.length && text[at] != ':') {
            at++;
        }
        return at;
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
