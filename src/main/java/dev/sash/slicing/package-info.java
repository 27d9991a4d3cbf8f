/** The fast aggregation behind {@code Sash.window}. Internal: only its state format is kept stable. */
@NullMarked
package dev.sash.slicing;

import org.jspecify.annotations.NullMarked;
