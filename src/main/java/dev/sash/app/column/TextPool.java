package dev.sash.app.column;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A dictionary for texts that are strings already, such as those that expressions compute. Each is in it once. */
public final class TextPool {
    private static final int MOST_TEXTS = 1 << 17;

    private static final int MOST_CHARS = 1 << 22;

    private final Map<String, Integer> ids = new HashMap<>();
    private Dictionary dictionary = new Dictionary();
    private long chars;

    public Dictionary dictionary() {
        return dictionary;
    }

    public int idOf(String text) {
        Integer id = ids.get(text);
        if (id == null) {
            id = dictionary.add(text);
            ids.put(text, id);
            chars += text.length();
        }
        return id;
    }

    /** The same texts, with their ids in here. For a column with a small dictionary of its own. */
    public TextColumn adopt(TextColumn column) {
        int[] byOwnId = new int[column.dictionary().capacity()];
        for (int id = 0; id < byOwnId.length; id++) {
            String text = column.dictionary().get(id);
            byOwnId[id] = text == null ? Dictionary.MISSING : idOf(text);
        }
        return new TextColumn(Arrays.stream(column.ids()).map(id -> byOwnId[id]).toArray(), dictionary);
    }

    /** Only between batches. */
    public void renewIfLarge() {
        if (ids.size() > MOST_TEXTS || chars > MOST_CHARS) {
            ids.clear();
            dictionary = new Dictionary();
            chars = 0;
        }
    }
}
