/**
 * Small jobs on Flink's plain window API, to read and to copy. Run one with {@code flink run -c CLASS sash.jar
 * socket://localhost:9999}, or with a {@code kafka://host:port/topic}. They print on the TaskManager.
 */
@NullMarked
package dev.sash.lessons;

import org.jspecify.annotations.NullMarked;
