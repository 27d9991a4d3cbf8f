/** Why an instant lies in its windows: the arithmetic in words and numbers. Starts no Flink. */
@NullMarked
package dev.sash.app.teach.explain;

import org.jspecify.annotations.NullMarked;
