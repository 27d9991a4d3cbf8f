package dev.sash.app.aggregate;

import dev.sash.app.model.RecordTime;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** How many values were not missing. */
final class Count implements Statistic {
    private long count;

    long count() {
        return count;
    }

    void add(int values) {
        count += values;
    }

    @Override
    public Kind kind() {
        return Kind.COUNT;
    }

    @Override
    public void add(Object value, RecordTime record) {
        count++;
    }

    @Override
    public void addPacked(long number, RecordTime record) {
        count++;
    }

    @Override
    public void merge(Statistic other) {
        count += ((Count) other).count;
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        out.writeLong(count);
    }

    @Override
    public void read(DataInputView in) throws IOException {
        count = in.readLong();
    }
}
