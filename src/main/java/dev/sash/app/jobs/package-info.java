/** One short class per job. */
@NullMarked
package dev.sash.app.jobs;

import org.jspecify.annotations.NullMarked;
