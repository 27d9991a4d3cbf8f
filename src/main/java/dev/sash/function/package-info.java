/** Window functions: they decide what a row holds. */
@NullMarked
package dev.sash.function;

import org.jspecify.annotations.NullMarked;
