/** Who gets in through the servers that {@code serve} starts. No other program is affected. */
@NullMarked
package dev.biengine.plugin.login;

import org.jspecify.annotations.NullMarked;
