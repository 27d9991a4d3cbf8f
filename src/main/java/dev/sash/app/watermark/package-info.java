/** How time passes on endless input. */
@NullMarked
package dev.sash.app.watermark;

import org.jspecify.annotations.NullMarked;
