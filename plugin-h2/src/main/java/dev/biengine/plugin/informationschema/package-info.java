/** BI Engine's INFORMATION_SCHEMA tables. */
@NullMarked
package dev.biengine.plugin.informationschema;

import org.jspecify.annotations.NullMarked;
