/** BI Engine's INFORMATION_SCHEMA tables. */
@NullMarked
package dev.biengine.plugin.view;

import org.jspecify.annotations.NullMarked;
