package dev.sash.app.model;

import java.io.Serializable;
import java.util.List;

/**
 * The fields that a job reads, named as in its flags. Nothing else is parsed.
 *
 * @param keys joined into {@link Event#key}
 * @param values in the order of {@link Event#values}
 * @param everyWatermark whether rows depend on each step of the watermark, so that a replay may skip none
 */
public record Projection(List<String> keys, List<Field> values, boolean everyWatermark) implements Serializable {
    /** Asks for whole lines of text. Input that is known to be a table or JSON gives its field {@code line}. */
    public static final String LINE = "(line)";

    /** How a value is read. A missing one is null in every kind. */
    public enum Kind {
        /** A {@code BigDecimal}; anything else makes the record unreadable. */
        NUMBER,
        /** A {@code String}. */
        TEXT,
        /** A {@code BigDecimal} if it reads as a number, else a {@code String}. */
        NUMBER_OR_TEXT,
        /** A {@code String} as written: {@code NA} and {@code -} are words here, not missing values. */
        PROSE
    }

    public record Field(String name, Kind kind) implements Serializable {}

    public Projection(List<String> keys, List<Field> values) {
        this(keys, values, false);
    }

    public Projection {
        keys = List.copyOf(keys);
        values = List.copyOf(values);
    }
}
