/** The {@code serve} command. */
package dev.biengine.shell.serve;
