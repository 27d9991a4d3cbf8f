package dev.sash.app.source.kafka;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * The coordinator's part of a checkpoint.
 *
 * @param partitions how many the topic is known to have
 * @param unassigned those that no reader has yet
 */
record TopicState(Charter charter, int partitions, List<Bookmark> unassigned) implements Serializable {
    TopicState {
        unassigned = List.copyOf(unassigned);
    }

    static final class Serializer implements SimpleVersionedSerializer<TopicState> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(TopicState state) throws IOException {
            DataOutputSerializer out = new DataOutputSerializer(256);
            state.charter.write(out);
            out.writeInt(state.partitions);
            out.writeInt(state.unassigned.size());
            for (Bookmark bookmark : state.unassigned) {
                bookmark.write(out);
            }
            return out.getCopyOfBuffer();
        }

        @Override
        public TopicState deserialize(int version, byte[] bytes) throws IOException {
            if (version > getVersion()) {
                throw new IOException("This state was written by a later version of Sash");
            }
            DataInputDeserializer in = new DataInputDeserializer(bytes);
            Charter charter = Charter.read(in);
            int partitions = in.readInt();
            List<Bookmark> unassigned = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                unassigned.add(Bookmark.read(in));
            }
            return new TopicState(charter, partitions, unassigned);
        }
    }
}
