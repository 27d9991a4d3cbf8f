/** What the stages of a job hand to each other. */
@NullMarked
package dev.sash.app.model;

import org.jspecify.annotations.NullMarked;
