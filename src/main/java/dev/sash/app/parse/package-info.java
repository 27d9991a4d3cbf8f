/** Bytes to fields, times and numbers. */
@NullMarked
package dev.sash.app.parse;

import org.jspecify.annotations.NullMarked;
