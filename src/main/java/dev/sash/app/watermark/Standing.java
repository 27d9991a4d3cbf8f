package dev.sash.app.watermark;

/**
 * Where one partition of an input stands.
 *
 * @param name as a message calls it
 * @param quiet for how many milliseconds it is known to have had nothing left to read; 0 while it has, or may have
 */
public record Standing(String name, Newest newest, long quiet) {}
