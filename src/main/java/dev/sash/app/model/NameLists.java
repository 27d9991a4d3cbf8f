package dev.sash.app.model;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Flags that list fields, whose names may have commas of their own. */
public final class NameLists {
    private static final Pattern SEPARATOR = Pattern.compile("(?<!\\\\),(?![^()]*\\)|[^\\[\\]]*])");

    private NameLists() {}

    /** Splits at commas, except those in brackets or after a backslash. */
    public static List<String> split(String list) {
        return Arrays.stream(SEPARATOR.split(list, -1))
                .map(entry -> entry.replace("\\,", ","))
                .toList();
    }
}
