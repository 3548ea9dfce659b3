package dev.biengine.shell.load.convert;

import org.jspecify.annotations.Nullable;

/** One way in which files write values of some kind. */
interface Spelling {
    Spelling BOOLEAN = text ->
            text.equalsIgnoreCase("true") ? Boolean.TRUE : text.equalsIgnoreCase("false") ? Boolean.FALSE : null;

    /** What a text without surrounding spaces means; null if it is not spelled this way. */
    @Nullable
    Object read(String text);
}
