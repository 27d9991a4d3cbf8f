package dev.sash.app.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * Searches texts for one of RE2's patterns, in a time that grows only with the text's length. Not for several threads.
 *
 * <p>RE2/J is many times slower than Java's own engine on everyday patterns. So that engine tries first, if the
 * pattern means the same to both. It gets a number of steps for each character, and RE2/J takes over when those are
 * used up.
 */
public final class Regex {
    private static final int STEPS_PER_CHARACTER = 32;

    /** Choices can be tried without reading a character, so the steps do not bound them. */
    private static final int MOST_CHOICES = 6;

    private static final String ESCAPE = "\\\\[dDwWsSt\\p{Punct} ]";
    private static final String IN_A_CLASS = "\\w-\\w|[\\p{Print}&&[^-\\[\\]\\\\&]]|" + ESCAPE;

    /** One piece of a pattern that both engines read alike. No group is repeated. */
    private static final java.util.regex.Pattern PIECE = java.util.regex.Pattern.compile(
            "\\G(?:(?<open>\\((?:\\?P?<\\w+>|(?!\\?)))|(?<choice>\\||\\)\\?\\??)|\\(\\?:|[)^]|(?<end>\\$)|(?:"
                    + "[^\\\\\\[(){|*+?^$\\x{d800}-\\x{10ffff}]|" + ESCAPE
                    + "|\\[\\^?+(?:-|(?=[^]]))(?:" + IN_A_CLASS + ")*+-?]"
                    + ")(?:(?:[*+?]|\\{(?:0|[1-9]\\d*)(?:,(?:0|[1-9]\\d*)?)?})\\??)?)");

    private final Matcher linear;
    private final java.util.regex.@Nullable Matcher quick;
    private final CountedText counted = new CountedText();
    private @Nullable MatchResult quickMatch;

    public Regex(Pattern pattern) {
        String same = forJava(pattern.pattern());
        this.linear = pattern.matcher("");
        this.quick = same == null
                ? null
                : java.util.regex.Pattern.compile(same, java.util.regex.Pattern.UNIX_LINES)
                        .matcher("");
    }

    /** Null unless the whole pattern consists of known pieces. */
    private static @Nullable String forJava(String pattern) {
        StringBuilder same = new StringBuilder();
        int choices = 0;
        int done = 0;
        for (var piece = PIECE.matcher(pattern); piece.find(); done = piece.end()) {
            same.append(piece.group("open") != null ? "(" : piece.group("end") != null ? "\\z" : piece.group());
            choices += piece.group("choice") == null ? 0 : 1;
        }
        return done == pattern.length() && choices <= MOST_CHOICES ? same.toString() : null;
    }

    /** Whether any part of the text matches. */
    public boolean find(String text) {
        // Only to Java is a vertical tab a space.
        if (quick != null && text.indexOf('\u000b') < 0) {
            try {
                quickMatch = quick;
                return quick.reset(counted.of(text)).find();
            } catch (OutOfStepsException | StackOverflowError tooHard) {
                // RE2/J starts again below.
            }
        }
        quickMatch = null;
        return linear.reset(text).find();
    }

    /** Of the match that was found last. Null if the group took no part in it. */
    public @Nullable String group(int index) {
        return quickMatch != null ? quickMatch.group(index) : linear.group(index);
    }

    private static final class OutOfStepsException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutOfStepsException() {
            super(null, null, false, false);
        }
    }

    /** A text that may be read only so often. */
    private static final class CountedText implements CharSequence {
        private String text = "";
        private long steps;

        CountedText of(String next) {
            text = next;
            steps = STEPS_PER_CHARACTER * (next.length() + 1L);
            return this;
        }

        @Override
        public char charAt(int index) {
            if (--steps < 0) {
                throw new OutOfStepsException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return text.substring(from, to);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
