/** Reads a query's answer, and decides whether two answers are the same. */
package dev.biengine.tools.answer;
