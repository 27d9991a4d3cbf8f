/** Flags, job.yaml and exit codes. */
@NullMarked
package dev.sash.app.cli;

import org.jspecify.annotations.NullMarked;
