/** The {@code load} command. Files are {@code read} as cells, {@code convert} makes values of them, and they are stored. */
package dev.biengine.shell.load;
