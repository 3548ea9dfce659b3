package dev.biengine.accelerator.value;

/**
 * Arrays and rows: the number of members, and then the length and the bytes of each. Both numbers take four bytes, the
 * lowest first.
 */
public interface ListLayout extends Layout {
    /** The length of a member that is NULL. */
    int NULL = -1;

    /** The count of a value whose members stray from their declared types. Only the host can read what follows. */
    int IRREGULAR = -1;

    boolean isArray();

    /** That of the member at an index from zero, whose bytes are in the type's own layout. */
    ValueType memberType(int index);
}
