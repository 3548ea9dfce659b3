package dev.biengine.parser.lexer;

import java.util.Optional;
import java.util.stream.Stream;

/** The statements that are BI Engine's whatever follows their first words, and so follow GoogleSQL's lexical rules. */
public enum OwnStatement {
    ALTER_CAPACITY("ALTER BI_CAPACITY"),
    SET_ENGINE_MODE("SET BI_ENGINE"),
    SET_QUERY_CACHE("SET BI_QUERY_CACHE"),
    SET_REMEMBER_EXPRESSIONS("SET BI_REMEMBER_EXPRESSIONS"),
    WARM_CALL("CALL BI_ENGINE . WARM"),
    REFRESH_CALL("CALL BQ . REFRESH_MATERIALIZED_VIEW");

    private final String firstTokens;

    OwnStatement(String firstTokens) {
        this.firstTokens = firstTokens;
    }

    /** Empty for any other statement. */
    public static Optional<OwnStatement> of(SourceStatement statement) {
        return Stream.of(values())
                .filter(kind -> statement.startsWith(kind.firstTokens.split(" ", -1)))
                .findAny();
    }
}
