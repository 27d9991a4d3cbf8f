package dev.sash.app.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs a record's key fields into one string, which is cheap to hash and to ship. Packed keys sort as their fields
 * do, with null first. An empty field is a missing one. Saved state holds packed keys, so the format must not change.
 */
public final class Keys {
    private static final char SEPARATOR = '\u0000';
    private static final char ESCAPE = '\u0001';

    private Keys() {}

    /** One field is packed as itself. */
    public static String pack(@Nullable String[] fields) {
        if (fields.length == 1) {
            return fields[0] == null ? "" : fields[0];
        }
        StringBuilder key = new StringBuilder();
        for (int i = 0; i < fields.length; i++) {
            if (i > 0) {
                key.append(SEPARATOR);
            }
            String field = fields[i] == null ? "" : fields[i];
            for (int at = 0; at < field.length(); at++) {
                char c = field.charAt(at);
                if (c <= ESCAPE) {
                    key.append(ESCAPE).append((char) (c + 1));
                } else {
                    key.append(c);
                }
            }
        }
        return key.toString();
    }

    public static List<@Nullable String> unpack(String key, int fieldCount) {
        List<@Nullable String> fields = new ArrayList<>(fieldCount);
        if (fieldCount == 1) {
            fields.add(key.isEmpty() ? null : key);
            return fields;
        }
        int at = 0;
        while (fields.size() < fieldCount) {
            StringBuilder field = new StringBuilder();
            for (; at < key.length() && key.charAt(at) != SEPARATOR; at++) {
                field.append(key.charAt(at) == ESCAPE ? (char) (key.charAt(++at) - 1) : key.charAt(at));
            }
            at++;
            fields.add(field.isEmpty() ? null : field.toString());
        }
        return fields;
    }
}
