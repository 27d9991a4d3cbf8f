/** Reading a Kafka topic, with one watermark for all its partitions. */
@NullMarked
package dev.sash.app.source.kafka;

import org.jspecify.annotations.NullMarked;
