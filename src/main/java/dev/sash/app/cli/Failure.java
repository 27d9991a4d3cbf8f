package dev.sash.app.cli;

/** What the user is told about an exception. */
record Failure(String message, int exitCode) {
    static Failure of(Throwable thrown) {
        return new Failure(thrown.toString(), 1);
    }
}
