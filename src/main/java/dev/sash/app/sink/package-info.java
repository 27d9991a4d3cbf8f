/** The way out: rows, rejects and the summary. */
@NullMarked
package dev.sash.app.sink;

import org.jspecify.annotations.NullMarked;
