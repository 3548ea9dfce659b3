/** Pipelines: a source of rows, the steps that filter and multiply them, and the threads that push batches to a sink. */
@NullMarked
package dev.biengine.accelerator.pipeline;

import org.jspecify.annotations.NullMarked;
