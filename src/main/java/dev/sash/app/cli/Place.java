package dev.sash.app.cli;

import dev.sash.app.model.WrongCallException;
import dev.sash.app.sink.WholeFile;
import dev.sash.app.source.kafka.KafkaTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an output goes: the console, a topic or a path.
 *
 * @param named whether the user gave it, rather than Sash placing it beside the results
 */
record Place(String flag, String text, boolean named) {
    static final String CONSOLE = "-";

    Place {
        if (text.isBlank() || (text.contains("://") && !KafkaTopic.isAddress(text))) {
            throw new WrongCallException(
                    flag + " '" + text + "' is neither a path, nor kafka://host:port/topic, nor - for the console.");
        }
    }

    boolean isConsole() {
        return text.equals(CONSOLE) || text.equals("/dev/stdout") || text.equals("/dev/stderr");
    }

    boolean isKafka() {
        return KafkaTopic.isAddress(text);
    }

    boolean isPath() {
        return !isConsole() && !isKafka();
    }

    Path path() {
        return Path.of(text);
    }

    /** Refuses a topic that would be written twice, or be read back as input. */
    static void checkTopics(List<Place> places, String from) {
        Map<String, String> flags = new HashMap<>(Map.of(from, "--from"));
        for (Place place : places) {
            String other = place.isKafka() ? flags.put(place.text, place.flag) : null;
            if (other != null) {
                throw place.refused("is also the topic of " + other);
            }
        }
    }

    /** The same from any working folder. */
    String absolute() {
        return isPath() ? path().toAbsolutePath().normalize().toString() : text;
    }

    /** The place of the {@code rejects} or {@code alerts}: the one that was given, or else one beside this. */
    Place beside(String kind, @Nullable String given) {
        if (given != null) {
            return new Place("--" + kind, given, true);
        }
        if (isKafka()) {
            return new Place("--" + kind, text + "." + kind, false);
        }
        boolean nothingBeside = isConsole() || WholeFile.isDevice(path());
        return new Place("--" + kind, nothingBeside ? CONSOLE : path() + "." + kind + ".jsonl", false);
    }

    /**
     * Refuses paths that cannot be written, or that would overwrite the input or each other.
     *
     * @param files whether each is one file, rather than a folder of part files
     */
    static void check(List<Place> places, @Nullable Path input, boolean files) throws IOException {
        List<Place> paths = places.stream()
                .filter(place -> place.isPath() && !WholeFile.isDevice(place.path()))
                .toList();
        for (int i = 0; i < paths.size(); i++) {
            Place place = paths.get(i);
            if (input != null && Files.exists(input)) {
                place.keepOff(input);
            }
            for (Place other : paths.subList(0, i)) {
                if (resolved(place.path()).equals(resolved(other.path()))) {
                    throw place.refused("is also the place of " + other.flag);
                }
            }
            place.requireWritable(files);
        }
    }

    private void keepOff(Path input) throws IOException {
        if (Files.exists(path()) && Files.isSameFile(path(), input)) {
            throw refused("is the input, which would be overwritten");
        }
        if (Files.isDirectory(input) && resolved(path()).startsWith(input.toRealPath())) {
            throw refused("is inside the input folder '" + input + "', where it would be read as input");
        }
    }

    private void requireWritable(boolean file) throws IOException {
        Path path = resolved(path());
        if (file && (Files.isDirectory(path) || text.endsWith("/"))) {
            throw refused("is a folder, but a finite input gives one file");
        }
        Path folder = nearestThatExists(file ? path.resolve("..").normalize() : path);
        if (!Files.isDirectory(folder)) {
            throw refused("needs '" + folder + "' to be a folder, but it is a file");
        }
        if (!Files.isWritable(folder) || (Files.exists(path) && !Files.isWritable(path))) {
            throw refused("cannot be written to");
        }
    }

    private WrongCallException refused(String why) {
        return new WrongCallException("'" + text + "' " + why + ". Name another place with " + flag + ".");
    }

    /** With links followed, as far as the path exists. */
    private static Path resolved(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path existing = nearestThatExists(absolute);
        return existing.toRealPath().resolve(existing.relativize(absolute)).normalize();
    }

    private static Path nearestThatExists(Path absolute) {
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute) ? absolute : nearestThatExists(parent);
    }
}
