package dev.biengine.accelerator.plan;

/** The scalar functions that may have a kernel. Each has the host's meaning, and the host's code behind it. */
public enum Operation {
    /** The operands of arithmetic have the result's kind. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    NEGATE,
    ABSOLUTE,
    /** A number, and perhaps how many digits to keep after the point. A half is rounded away from zero. */
    ROUND,
    FLOOR,
    CEILING,
    TRUNCATE,
    /** Values of the result's type, then whether NULLs among them are ignored. */
    GREATEST,
    LEAST,
    /** Functions of doubles. */
    SQRT,
    EXP,
    LN,
    LOG10,
    POWER,
    /** An implicit conversion, which changes neither scale nor length. */
    CONVERT,
    CAST,
    /** Condition, value, condition, value, …, and the value for ELSE. The values have the result's type. */
    CASE,
    /** The operands have the result's type. */
    COALESCE,
    /** The tested value, then the list. */
    IN,
    NOT_IN,
    /** The tested value, the pattern, and the escape character or an empty string. Case matters. */
    LIKE,
    NOT_LIKE,
    /** The number of whole periods from 1970 to a timestamp; the second operand is the period in seconds. */
    PERIOD_NUMBER,
    /** The timestamp at which the period with some number starts; the second operand is the period in seconds. */
    PERIOD_START,
    /** A whole number of periods, the date or timestamp to add them to, and the period in days or seconds. */
    ADD_PERIODS,
    /** A timestamp, an interval, and the seconds that the host adds for it. */
    ADD_INTERVAL,
    /** The seconds from 1970 to a timestamp, without trailing zeros. */
    EPOCH,
    /** The number of UTF-16 code units in a string. */
    LENGTH,
    /** A string, a start, and perhaps a length. */
    SUBSTRING,
    /** In the default locale, as is LOWER. */
    UPPER,
    LOWER,
    /** Any function that has no kernel. */
    OTHER;

    /** Whether an operand is evaluated only in the rows that reach it. The host has no function for these. */
    public boolean isConditional() {
        return this == CASE || this == COALESCE;
    }
}
