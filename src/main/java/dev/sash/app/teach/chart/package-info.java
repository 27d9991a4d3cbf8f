/** A job's results as one self-contained page. */
@NullMarked
package dev.sash.app.teach.chart;

import org.jspecify.annotations.NullMarked;
