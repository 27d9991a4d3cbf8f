/** The front door: {@link dev.sash.Windows}, {@link dev.sash.Triggers} and {@link dev.sash.Sash}. */
@NullMarked
package dev.sash;

import org.jspecify.annotations.NullMarked;
