/** Small JDBC and console helpers that the tests, the demo and the benchmarks share. */
package dev.biengine.tools;
