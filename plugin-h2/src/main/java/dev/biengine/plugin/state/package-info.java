/** What BI Engine knows of each open database and session. */
@NullMarked
package dev.biengine.plugin.state;

import org.jspecify.annotations.NullMarked;
