/** Wrappers that report what an assigner, a trigger or a window function does. Start at {@link dev.sash.trace.Tracing}. */
@NullMarked
package dev.sash.trace;

import org.jspecify.annotations.NullMarked;
