/** Translates H2's bound queries to the accelerator's plans. Names, types and rights are H2's; nothing is parsed twice. */
@NullMarked
package dev.biengine.plugin.translate;

import org.jspecify.annotations.NullMarked;
