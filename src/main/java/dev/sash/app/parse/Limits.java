package dev.sash.app.parse;

/** What one record may cost. docs/input.md states each. */
final class Limits {
    static final int RECORD_BYTES = 4 << 20;
    static final int JSON_DEPTH = 1000;
    static final int NUMBER_DIGITS = 500;
    static final int NUMBER_EXPONENT = 400;
    static final int FIRST_YEAR = 1;
    static final int LAST_YEAR = 9999;

    /** An input that starts with this many unreadable records is not what the call took it for. */
    static final int FIRST_RECORDS = 100;

    private Limits() {}
}
