/** Flink's own window operator, driven one record at a time, with each of its steps told. */
@NullMarked
package dev.sash.app.teach.trace;

import org.jspecify.annotations.NullMarked;
