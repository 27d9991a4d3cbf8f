package dev.sash.bench;

import java.util.List;

/** One timed run of one contender. */
record Run(long events, double seconds, long rows, long checksum) {
    static Run parse(String line) {
        String[] parts = line.split(" ");
        return new Run(
                Long.parseLong(parts[0]),
                Double.parseDouble(parts[1]),
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]));
    }

    static Run median(List<Run> runs) {
        return runs.stream()
                .sorted((a, b) -> Double.compare(a.seconds, b.seconds))
                .toList()
                .get(runs.size() / 2);
    }

    String line() {
        return events + " " + seconds + " " + rows + " " + checksum;
    }

    double millionsPerSecond() {
        return events / seconds / 1e6;
    }

    void requireSameRowsAs(Run other, String what) {
        if (events == other.events && (rows != other.rows || checksum != other.checksum)) {
            throw new IllegalStateException("The results differ for " + what + ": " + this + " against " + other);
        }
    }
}
