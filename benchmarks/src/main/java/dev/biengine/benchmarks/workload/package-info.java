/** The data sets and queries that can be timed. */
package dev.biengine.benchmarks.workload;
