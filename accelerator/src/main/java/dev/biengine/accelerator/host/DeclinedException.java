package dev.biengine.accelerator.host;

/** The accelerator cannot finish this statement, and the host should run it. The message holds no data values. */
public final class DeclinedException extends RuntimeException {
    /** Why a statement was declined. */
    public enum Kind {
        UNSUPPORTED,
        TOO_LARGE,
        /** The statement seems to be in error, and the host will say how. */
        DATA_ERROR
    }

    private final Kind kind;

    private DeclinedException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static DeclinedException unsupported(String construct) {
        return new DeclinedException(Kind.UNSUPPORTED, construct);
    }

    public static DeclinedException tooLarge(String message) {
        return new DeclinedException(Kind.TOO_LARGE, message);
    }

    public static DeclinedException dataError(String error) {
        return new DeclinedException(Kind.DATA_ERROR, error);
    }

    public Kind kind() {
        return kind;
    }
}
