/** Triggers: they decide when a window gives a row. */
@NullMarked
package dev.sash.trigger;

import org.jspecify.annotations.NullMarked;
