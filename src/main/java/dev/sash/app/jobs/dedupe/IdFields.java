package dev.sash.app.jobs.dedupe;

import dev.sash.app.display.Decimals;
import dev.sash.app.model.Batch;
import dev.sash.app.model.Keys;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of a batch that make up its records' ids. They follow the question's own. */
record IdFields(int ownValues, int count) implements Serializable {
    /** The id of a record that has none. */
    static final String NO_ID = "";

    String idOf(Batch batch, int row) {
        @Nullable String[] fields = new String[count];
        boolean hasId = false;
        for (int field = 0; field < count; field++) {
            Object value = batch.values().get(ownValues + field).get(row);
            fields[field] = value instanceof Number number ? Decimals.toText(number) : Objects.toString(value, null);
            hasId |= value != null;
        }
        return hasId ? Keys.pack(fields) : NO_ID;
    }

    Batch removeFrom(Batch batch) {
        return new Batch(
                batch.size(),
                batch.times(),
                batch.events(),
                batch.keys(),
                List.copyOf(batch.values().subList(0, ownValues)),
                batch.origins(),
                batch.filtered(),
                batch.rejects());
    }
}
