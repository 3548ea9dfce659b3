package dev.biengine.plugin.choice;

import org.jspecify.annotations.Nullable;

/**
 * One way for H2 to read a source, once.
 *
 * @param index null for a scan
 * @param served a bit for each condition that it leaves nothing to filter for
 */
record Access(Work work, @Nullable IndexRanges index, long served) {}
