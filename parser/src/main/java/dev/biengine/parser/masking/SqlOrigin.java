package dev.biengine.parser.masking;

/** Where a text comes from. All but a client's follow GoogleSQL's lexical rules. */
public enum SqlOrigin {
    CLIENT,
    /** A step of a script, whose errors may repeat the values of variables. */
    SCRIPT,
    /** A script's EXECUTE IMMEDIATE has put it together, perhaps from secrets that nothing marks. */
    DYNAMIC
}
