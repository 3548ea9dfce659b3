/** What Spring Boot finds in the jar. Nothing else loads these classes, so Spring need not be there. */
@NullMarked
package dev.biengine.spring;

import org.jspecify.annotations.NullMarked;
