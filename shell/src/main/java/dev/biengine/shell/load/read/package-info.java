/** Reads each format as rows of cells. */
package dev.biengine.shell.load.read;
