package dev.biengine.plugin.state;

import java.util.List;
import org.h2.command.Token;

/** What a statement may touch once it has started, and so which {@link Swaps} it must keep clear of. */
public sealed interface Reach {
    Reach NOTHING = new Names(List.of());
    Reach CATALOG = new Catalog();
    Reach STEPS = new Steps();
    Reach EVERYTHING = new Everything();

    /**
     * The tables and views whose names are in its text. That may be too many; but it costs the statement nothing to find,
     * and still holds after H2 has compiled it anew.
     */
    record Names(List<Token> text) implements Reach {}

    /** The definitions of all tables, and the rows of none. */
    record Catalog() implements Reach {}

    /** Nothing itself: it parses and runs other statements, which have their own. */
    record Steps() implements Reach {}

    record Everything() implements Reach {}
}
