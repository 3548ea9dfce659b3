/** The catalogue of scalar functions: one definition for each, in a package for its family. */
@NullMarked
package dev.biengine.accelerator.function;

import org.jspecify.annotations.NullMarked;
