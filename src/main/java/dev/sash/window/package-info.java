/** Window assigners for Flink's own window API. */
@NullMarked
package dev.sash.window;

import org.jspecify.annotations.NullMarked;
