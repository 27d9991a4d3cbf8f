package dev.sash.app.cli;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Reject;
import dev.sash.app.model.Row;
import dev.sash.app.model.WrongCallException;
import dev.sash.app.sink.FileOutput;
import dev.sash.app.sink.Format;
import dev.sash.app.sink.Lines;
import dev.sash.app.sink.Output;
import dev.sash.app.sink.PartFiles;
import dev.sash.app.sink.WholeFile;
import dev.sash.app.sink.kafka.KafkaOutput;
import dev.sash.app.source.kafka.KafkaTopic;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Opens the outputs of one job that are not the console: topics, files, and folders of part files.
 *
 * @param jobName what transactional ids begin with
 * @param rowsRevise whether a row replaces an earlier one of its window and identity
 */
record Outlets(boolean finite, String jobName, @Nullable Path kafkaConfig, boolean rowsRevise) {
    Output<Row> rows(Place place, Format format, Columns columns) {
        if (place.isKafka()) {
            return KafkaOutput.ofRows(topic(place), unaligned(format, place), columns, rowsRevise, jobName, finite);
        }
        return finite
                ? FileOutput.ofRows(place.path(), format, columns, place.named())
                : new PartFiles<>(folder(place), unaligned(format, place), Lines.ofRows(format, columns));
    }

    Output<Reject> rejects(Place place, Format format) {
        if (place.isKafka()) {
            return KafkaOutput.ofRejects(topic(place), jobName, finite);
        }
        return finite
                ? FileOutput.ofRejects(place.path(), format, place.named())
                : new PartFiles<>(folder(place), format, Lines.ofRejects(format));
    }

    private KafkaTopic topic(Place place) {
        return KafkaTopic.parse(place.flag(), place.text(), kafkaConfig);
    }

    private static Path folder(Place place) {
        if (WholeFile.isDevice(place.path())) {
            throw new WrongCallException("An endless input is written to a folder of part files, but " + place.flag()
                    + " '" + place.text() + "' is a device or a pipe. Leave " + place.flag() + " out for the console.");
        }
        return place.path();
    }

    private static Format unaligned(Format format, Place place) {
        if (format == Format.TABLE) {
            throw new WrongCallException("A table is for the console or one file, not for " + place.flag() + " '"
                    + place.text() + "'. Use --format jsonl or csv.");
        }
        return format;
    }
}
