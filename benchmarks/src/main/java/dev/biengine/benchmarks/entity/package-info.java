/** The entities of a shop, mapped as an application would map them. */
package dev.biengine.benchmarks.entity;
