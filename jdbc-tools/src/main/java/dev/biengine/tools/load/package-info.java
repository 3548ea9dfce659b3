/** Describes generated tables, and loads them into H2 in bulk. */
package dev.biengine.tools.load;
