/** Joins an input, a job and its outputs, runs them, and accounts for every record. */
@NullMarked
package dev.sash.app.run;

import org.jspecify.annotations.NullMarked;
