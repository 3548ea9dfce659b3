package dev.biengine.shell.cli;

import java.io.EOFException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A mistake in a command or its input. The message says it all, so no stack trace is shown. */
public final class UserError extends RuntimeException {
    public UserError(String message) {
        super(message);
    }

    /** Puts the place before the message of its cause. */
    public UserError(String place, Exception cause) {
        super(place + ": " + describe(cause), cause);
    }

    private static String describe(Exception cause) {
        if (cause instanceof NoSuchFileException) {
            return "There is no such file";
        }
        if (cause instanceof AccessDeniedException) {
            return "Permission denied";
        }
        if (cause instanceof EOFException) {
            return "The file is cut short";
        }
        if (cause instanceof CharacterCodingException) {
            return "This is not UTF-8 text";
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
