package dev.sash.app.teach;

import dev.sash.app.model.Columns;
import dev.sash.app.model.Keys;
import java.util.Objects;
import java.util.stream.Collectors;

/** A key's fields as one label, such as {@code berlin/card}. */
public final class KeyText {
    private KeyText() {}

    public static String of(String packedKey, Columns columns) {
        return Keys.unpack(packedKey, columns.keys().size()).stream()
                .map(field -> Objects.requireNonNullElse(field, "null"))
                .collect(Collectors.joining("/"));
    }
}
