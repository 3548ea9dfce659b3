package dev.biengine.accelerator.execution;

import java.util.List;

/**
 * The whole answer of a plan.
 *
 * @param bytesScanned the encoded size of the columns that it read
 *
 */
public record QueryResult<R>(List<R> rows, long bytesScanned) {}
