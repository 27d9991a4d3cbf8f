package dev.sash.app.expression.kernel;

import dev.sash.app.column.Dictionary;
import java.util.HashMap;
import java.util.Map;

/** The dictionary of the texts that expressions compute. Each text is in it once. */
final class TextPool {
    private static final int MOST_TEXTS = 1 << 17;

    private static final int MOST_CHARS = 1 << 22;

    private final Map<String, Integer> ids = new HashMap<>();
    private Dictionary dictionary = new Dictionary();
    private long chars;

    Dictionary dictionary() {
        return dictionary;
    }

    int idOf(String text) {
        Integer id = ids.get(text);
        if (id == null) {
            id = dictionary.add(text);
            ids.put(text, id);
            chars += text.length();
        }
        return id;
    }

    /** Only between batches. */
    void renewIfLarge() {
        if (ids.size() > MOST_TEXTS || chars > MOST_CHARS) {
            ids.clear();
            dictionary = new Dictionary();
            chars = 0;
        }
    }
}
