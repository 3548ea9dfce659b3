/** Why H2 runs a query: AUTO's choice, which reads only H2's bound queries and indexes, and what stops the accelerator. */
@NullMarked
package dev.biengine.plugin.choice;

import org.jspecify.annotations.NullMarked;
