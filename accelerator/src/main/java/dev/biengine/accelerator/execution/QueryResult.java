package dev.biengine.accelerator.execution;

import java.util.List;

/**
 * The whole answer of a plan.
 *
 * @param bytesScanned the encoded size of the columns that it read
 * @param shortfalls for each table of which rows were streamed from the host, why
 */
public record QueryResult<R>(List<R> rows, long bytesScanned, List<String> shortfalls) {}
