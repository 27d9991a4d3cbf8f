/** The built-in aggregates. */
@NullMarked
package dev.sash.app.stats;

import org.jspecify.annotations.NullMarked;
