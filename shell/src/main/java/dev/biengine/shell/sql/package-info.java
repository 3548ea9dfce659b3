/** The {@code sql} command. */
package dev.biengine.shell.sql;
