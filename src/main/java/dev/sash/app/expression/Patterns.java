package dev.sash.app.expression;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/** The regular expressions of {@code regexp}. A {@link Regex} runs them. */
public final class Patterns {
    private static final int MOST_STEPS = 10_000;

    /** One step of a pattern: a quoted run, an escape, a class, a count, or any other character. */
    private static final java.util.regex.Pattern STEP = java.util.regex.Pattern.compile(
            "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[xpP]\\{[^}]*}|\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]"
                    + "|\\{(?:\\d+,)?(?<count>\\d{1,4}),?}|.");

    private Patterns() {}

    /** Refuses a pattern by an {@code IllegalArgumentException} with a message for the user. */
    public static Pattern compile(String pattern) {
        refuseIfHuge(pattern);
        try {
            return Pattern.compile(pattern);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "This is no regular expression of RE2: " + e.getDescription() + " at '" + e.getPattern() + "'.", e);
        }
    }

    /** RE2/J writes out each count, so counts inside counts would fill the memory. */
    private static void refuseIfHuge(String pattern) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long steps = 0;
        long last = 0;
        for (Matcher step = STEP.matcher(pattern); step.find(); ) {
            if (step.group("count") != null) {
                long repeated = last * Math.max(1, Long.parseLong(step.group("count")));
                steps += repeated - last;
                last = repeated;
            } else if (step.group().equals("(")) {
                groupStarts.push(steps++);
            } else {
                last = step.group().equals(")") && !groupStarts.isEmpty() ? steps - groupStarts.pop() : 1;
                steps++;
            }
            if (steps > MOST_STEPS || groupStarts.size() > 100) {
                throw new IllegalArgumentException("This regular expression is too large. The limits are " + MOST_STEPS
                        + " steps with its counts written out, and 100 groups inside each other.");
            }
        }
    }
}
