/** Where windows start and end. The only copy of that arithmetic, with no Flink in it. */
@NullMarked
package dev.sash.time;

import org.jspecify.annotations.NullMarked;
