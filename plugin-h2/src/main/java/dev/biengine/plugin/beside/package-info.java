/**
 * Files beside a database, for what the plugin keeps for itself. That must not be able to fail the database, so it does
 * not belong in H2's store, where one failed write closes everything.
 */
@NullMarked
package dev.biengine.plugin.beside;

import org.jspecify.annotations.NullMarked;
