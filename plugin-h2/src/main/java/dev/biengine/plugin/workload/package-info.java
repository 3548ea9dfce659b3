/** What a database's queries have asked for, kept across restarts. */
@NullMarked
package dev.biengine.plugin.workload;

import org.jspecify.annotations.NullMarked;
