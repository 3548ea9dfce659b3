/** How an application turns BI Engine on. */
@NullMarked
package dev.biengine;

import org.jspecify.annotations.NullMarked;
