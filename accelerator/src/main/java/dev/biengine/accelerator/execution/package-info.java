/** Walks a plan and runs it. Each pipeline is compiled just before it runs, when the bounds of its inputs are exact. */
@NullMarked
package dev.biengine.accelerator.execution;

import org.jspecify.annotations.NullMarked;
