package dev.sash.app.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What makes two runs the same job. Folders and transactional ids are named after it, so its digests must not change.
 *
 * @param route the input and the output
 * @param settings what gives the job's state its meaning, by flag
 */
public record JobIdentity(String route, Map<String, String> settings) {
    /** Tells apart the jobs of a folder that was named for them: other settings there are a mistake to report. */
    String byRoute() {
        return digest(route);
    }

    /** Tells apart all the jobs of a machine or a cluster. */
    String bySettings(String place) {
        return digest(place + "\n" + route + "\n" + new TreeMap<>(settings));
    }

    private static String digest(String text) {
        return "sash-"
                + UUID.nameUUIDFromBytes(text.getBytes(UTF_8))
                        .toString()
                        .replace("-", "")
                        .substring(0, 16);
    }
}
