package dev.sash.app.format.json;

import dev.sash.app.format.record.Framing;
import java.util.BitSet;
import java.util.regex.Pattern;

/**
 * For an array of objects, or objects that are spread over lines: a record ends where its brackets balance. One that was
 * cut short ends where another starts in the place of a name.
 */
public class JsonFraming extends Framing {
    private static final String COMMENTS = "\\s*+(?:(?://|```)[^\r\n]*+\\s*+)*+";
    private static final Pattern ARRAY_OR_INDENTED =
            Pattern.compile(COMMENTS + "(?:\\[\\s*+(?:[{\\]]|$)|\\{[^\r\n]*+\\s++\")");
    private static final Pattern JSON = Pattern.compile(COMMENTS + "(?:\\{\\s*+(?:[\"}]|$)|\\[\\s*+(?:[{\\]]|$))");

    /** By depth, whether the open bracket is that of an object. */
    private final BitSet inObject = new BitSet();

    private int depth;

    /** The last byte that was no blank. A line break does not replace a colon. */
    private byte before;

    private boolean inString;
    private boolean escaped;

    public static boolean looksLikeJson(String head) {
        return JSON.matcher(head).lookingAt();
    }

    /** JSON Lines are framed as lines, so that one cut short does not take the next with it. */
    public static Framing forHead(String head) {
        return ARRAY_OR_INDENTED.matcher(head).lookingAt() ? new JsonFraming() : new Framing();
    }

    @Override
    public int end(byte[] bytes, int from, int limit, boolean last) {
        depth = 0;
        inString = false;
        escaped = false;
        return bytes[from] == '/' ? endOfLine(bytes, from, limit) : endOfRest(bytes, from, limit);
    }

    @Override
    public int endOfRest(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at++) {
            byte b = bytes[at];
            if (inString) {
                inString = escaped || (b != '"' && !isBreak(b));
                escaped = !escaped && b == '\\';
            } else if (b == '"') {
                inString = true;
            } else if (endsBefore(b)) {
                return at;
            } else if (b == '{' || b == '[') {
                inObject.set(++depth, b == '{');
            } else if ((b == '}' || b == ']') && --depth <= 0) {
                return at + 1;
            }
            before = b == ' ' || b == '\t' || (isBreak(b) && before == ':') ? before : b;
        }
        return INCOMPLETE;
    }

    private boolean endsBefore(byte b) {
        return depth == 0
                ? b == ',' || b == ']' || isBreak(b)
                : b == '{' && inObject.get(depth) && (before == ',' || isBreak(before));
    }

    @Override
    public int sureEnd(byte[] bytes, int before) {
        return INCOMPLETE;
    }

    @Override
    public boolean isByLines() {
        return false;
    }

    @Override
    public boolean spansLines() {
        return true;
    }

    @Override
    public boolean isFiller(byte b) {
        return b == ' ' || b == '\t' || b == ',' || b == '[' || b == ']';
    }
}
