/** Writing to a Kafka topic exactly once. */
@NullMarked
package dev.sash.app.sink.kafka;

import org.jspecify.annotations.NullMarked;
