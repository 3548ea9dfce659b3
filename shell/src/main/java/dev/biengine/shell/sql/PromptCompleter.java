package dev.biengine.shell.sql;

import java.util.Collection;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** SQLLine's completion of SQL and of arguments, with the prompt's own commands in place of SQLLine's. */
record PromptCompleter(Completer sqlLine, Collection<String> commands) implements Completer {
    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (line.line().matches("!\\w*")) {
            commands.forEach(command -> candidates.add(new Candidate("!" + command)));
            return;
        }
        sqlLine.complete(reader, line, candidates);
        // SQLLine gives tables a suffix that they do not end with, so JLine would remove their last letter.
        candidates.replaceAll(word -> new Candidate(
                word.value(), word.displ(), word.group(), word.descr(), null, word.key(), word.complete()));
    }
}
