package dev.sash.app.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The one line that accounts for every record. */
final class Summary {
    private Summary() {}

    static String of(Counts counts, String placeOfRejects) {
        List<String> reasons = new ArrayList<>();
        if (counts.late > 0) {
            reasons.add(number(counts.late) + " late");
        }
        if (counts.unreadable > 0) {
            reasons.add(number(counts.unreadable) + " unreadable");
        }
        StringBuilder line = new StringBuilder(read(counts) + ": " + number(counts.counted()) + " counted");
        if (counts.partlyLate > 0) {
            line.append(" (" + number(counts.partlyLate) + " partly late)");
        }
        line.append(", " + number(counts.filtered) + " filtered, " + number(counts.inNoWindow) + " in no window, "
                + number(counts.rejected()) + " rejected");
        if (!reasons.isEmpty()) {
            line.append(" (" + String.join(", ", reasons) + "; see " + placeOfRejects + ")");
        }
        counts.notes.forEach((text, count) -> line.append("; " + number(count) + " " + text));
        return line.append('.').toString();
    }

    static String read(Counts counts) {
        return "Read " + number(counts.read()) + (counts.read() == 1 ? " record" : " records");
    }

    static String number(long count) {
        return count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
    }
}
