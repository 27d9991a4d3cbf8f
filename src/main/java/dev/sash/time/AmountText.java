package dev.sash.time;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes amounts such as {@code 5h30m}. */
final class AmountText {
    private record Unit(String name, long months, long millis) {}

    private static final List<Unit> UNITS = List.of(
            new Unit("y", 12, 0),
            new Unit("q", 3, 0),
            new Unit("mo", 1, 0),
            new Unit("w", 0, 7 * Amount.DAY),
            new Unit("d", 0, Amount.DAY),
            new Unit("h", 0, Amount.HOUR),
            new Unit("m", 0, 60_000),
            new Unit("s", 0, 1000),
            new Unit("ms", 0, 1));

    private static final Pattern PART = Pattern.compile("(-?\\d{1,30}(?:\\.\\d{1,30})?) ?([a-z]+) ?");
    private static final Pattern ISO = Pattern.compile("p([-.\\dymwd]*)(?:t([-.\\dhms]+))?");

    private AmountText() {}

    static Amount parse(String text) {
        String rest = text.strip();
        if (rest.equals("0")) {
            return Amount.ZERO;
        }
        boolean negative = rest.startsWith("-");
        rest = negative || rest.startsWith("+") ? rest.substring(1) : rest;
        Matcher iso = ISO.matcher(rest.toLowerCase(Locale.ROOT));
        if (iso.matches()) {
            rest = iso.group(1).replace("m", "mo") + (iso.group(2) == null ? "" : iso.group(2));
        } else if (rest.contains("-") || rest.matches(".*M(?![oOsS]).*")) {
            // A capital M is a month to some and a minute to others.
            throw unreadable(text);
        }
        return sum(rest.toLowerCase(Locale.ROOT), negative, text);
    }

    private static Amount sum(String parts, boolean negative, String text) {
        BigDecimal months = BigDecimal.ZERO;
        BigDecimal millis = BigDecimal.ZERO;
        boolean onlyWeeks = true;
        Matcher part = PART.matcher(parts);
        int position = 0;
        do {
            if (!part.region(position, parts.length()).lookingAt()) {
                throw unreadable(text);
            }
            Unit unit = UNITS.stream()
                    .filter(candidate -> candidate.name.equals(part.group(2)))
                    .findFirst()
                    .orElseThrow(() -> unreadable(text));
            BigDecimal count = negative ? new BigDecimal(part.group(1)).negate() : new BigDecimal(part.group(1));
            months = months.add(count.multiply(BigDecimal.valueOf(unit.months)));
            millis = millis.add(count.multiply(BigDecimal.valueOf(unit.millis)));
            onlyWeeks &= unit.name.equals("w") && count.scale() == 0;
            position = part.end();
        } while (position < parts.length());
        return Amount.checked(months, millis, onlyWeeks, text.strip());
    }

    private static IllegalArgumentException unreadable(String text) {
        return new IllegalArgumentException("'" + text + "' is not an amount of time; write a number and a unit"
                + " (ms, s, m, h, d, w, mo, q, y), such as 15s or 5h30m");
    }

    static String format(Amount amount) {
        if (amount.isZero()) {
            return "0s";
        }
        boolean negative = amount.months() <= 0 && amount.millis() <= 0;
        long months = negative ? -amount.months() : amount.months();
        long millis = negative ? -amount.millis() : amount.millis();
        StringBuilder text = new StringBuilder(negative ? "-" : "");
        for (Unit unit : UNITS) {
            if (unit.name.equals("q") || (unit.name.equals("w") && !amount.inWeeks())) {
                continue;
            }
            long count = unit.months > 0 ? months / unit.months : millis / unit.millis;
            months -= count * unit.months;
            millis -= count * unit.millis;
            if (count != 0) {
                text.append(count).append(unit.name);
            }
        }
        return text.toString();
    }
}
