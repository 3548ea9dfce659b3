/** All reflection on H2 and the patch of its parser: the code that depends on the H2 version. */
@NullMarked
package dev.biengine.plugin.internals;

import org.jspecify.annotations.NullMarked;
