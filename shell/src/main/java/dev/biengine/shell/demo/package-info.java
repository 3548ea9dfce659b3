/** The demo: a sales dashboard, with the engine off and on. */
package dev.biengine.shell.demo;
