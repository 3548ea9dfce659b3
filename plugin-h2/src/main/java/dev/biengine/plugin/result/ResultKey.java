package dev.biengine.plugin.result;

import dev.biengine.plugin.state.Variables;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;

/**
 * Which statement a result answers: its text, and all that decides what the text means.
 *
 * @param dialect the session's settings that change how H2 reads a text
 * @param variables those of a script that the text names, with their values
 */
record ResultKey(
        String sql,
        String user,
        String schema,
        List<String> searchPath,
        String timeZone,
        String dialect,
        List<String> parameters,
        String variables,
        long maxRows) {
    static ResultKey of(Query query, long maxRows) {
        SessionLocal session = query.getSession();
        String[] searchPath = session.getSchemaSearchPath();
        return new ResultKey(
                query.getSQL(),
                session.getUser().getName(),
                session.getCurrentSchemaName(),
                searchPath == null ? List.of() : List.of(searchPath),
                session.currentTimeZone().getId(),
                session.getNonKeywords() + " " + session.isVariableBinary() + " " + session.isTruncateLargeLength(),
                Stream.ofNullable(query.getParameters())
                        .flatMap(List::stream)
                        .map(parameter -> parameter == null ? "" : Fingerprints.of(parameter.getParamValue()))
                        .toList(),
                Variables.used().entrySet().stream()
                        .map(use -> use.getKey() + " " + use.getValue().type() + " "
                                + Fingerprints.of(use.getValue().value()))
                        .collect(Collectors.joining(",")),
                maxRows);
    }

    long characters() {
        return sql.length()
                + variables.length()
                + parameters.stream().mapToLong(String::length).sum();
    }
}
