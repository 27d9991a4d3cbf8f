/** The way in: files, standard input, sockets and Kafka. */
@NullMarked
package dev.sash.app.source;

import org.jspecify.annotations.NullMarked;
