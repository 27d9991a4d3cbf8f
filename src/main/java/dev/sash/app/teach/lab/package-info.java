/** The server behind the browser lab. The page only draws what these classes work out. */
@NullMarked
package dev.sash.app.teach.lab;

import org.jspecify.annotations.NullMarked;
