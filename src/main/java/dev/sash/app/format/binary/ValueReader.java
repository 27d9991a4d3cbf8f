package dev.sash.app.format.binary;

import dev.sash.app.format.record.UnreadableException;
import dev.sash.app.format.record.WireInput;
import java.util.List;

/** Reads one value of a known type: into the cells of the fields that the job uses, or else only to pass over it. */
public interface ValueReader {
    void read(WireInput in) throws UnreadableException;

    /** Lets each reader read the same value. */
    static ValueReader ofAll(List<ValueReader> readers) {
        if (readers.size() == 1) {
            return readers.get(0);
        }
        return in -> {
            int start = in.position();
            for (ValueReader reader : readers) {
                in.backTo(start);
                reader.read(in);
            }
        };
    }
}
