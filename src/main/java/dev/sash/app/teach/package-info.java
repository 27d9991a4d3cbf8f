/** explain, trace and the lab. */
@NullMarked
package dev.sash.app.teach;

import org.jspecify.annotations.NullMarked;
