/** Times {@code bi-engine load} beside H2's CSVREAD. */
package dev.biengine.benchmarks.load;
