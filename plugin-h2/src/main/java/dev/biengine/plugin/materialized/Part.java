package dev.biengine.plugin.materialized;

import dev.biengine.accelerator.storage.segment.Edition;
import java.util.List;

/**
 * The stored rows of a view that came from some consecutive segments of its fact table, or from all its tables.
 *
 * @param bytesScanned what computing them read
 */
record Part(List<Edition.Piece> pieces, long bytesScanned) {}
