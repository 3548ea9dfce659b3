/** The record of which host pages the cached rows came from. */
@NullMarked
package dev.biengine.accelerator.storage.manifest;

import org.jspecify.annotations.NullMarked;
