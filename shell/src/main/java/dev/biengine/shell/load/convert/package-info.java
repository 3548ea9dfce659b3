/** Finds out how a file spells its values and which types they need, and turns cells into H2's values. */
package dev.biengine.shell.load.convert;
