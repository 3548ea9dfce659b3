/** Times a workload in plain H2, the accelerator and DuckDB, side by side, and checks the answers. */
package dev.biengine.benchmarks;
