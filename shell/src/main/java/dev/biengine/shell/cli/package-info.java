/** What the commands share. */
package dev.biengine.shell.cli;
