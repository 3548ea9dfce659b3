/** The command line of the runnable jar. */
package dev.biengine.shell;
