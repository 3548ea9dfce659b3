package dev.biengine.sqltests.golden;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.hydromatic.quidem.AbstractCommand;
import net.hydromatic.quidem.Command;
import net.hydromatic.quidem.Quidem;
import org.jspecify.annotations.Nullable;

/**
 * One of our commands, with the statements and comments that lead up to it. Quidem runs a statement only when a
 * command follows it; taking them in here lets set-up statements stand on their own.
 */
final class ScriptCommand extends AbstractCommand {
    private final Script script;
    private final List<String> lines;
    private final List<String> recorded;
    private final String line;
    private final Deque<Command> preceding = new ArrayDeque<>();

    ScriptCommand(Script script, List<String> lines, List<String> recorded, String line) {
        this.script = script;
        this.lines = List.copyOf(lines);
        this.recorded = List.copyOf(recorded);
        this.line = line;
    }

    @Override
    public @Nullable Command merge(Command previous) {
        if (previous instanceof ScriptCommand) {
            return null;
        }
        preceding.addFirst(previous);
        return this;
    }

    @Override
    public void execute(Context context, boolean execute) throws Exception {
        if (!execute) {
            return;
        }
        List<String> statements = new ArrayList<>();
        for (Command command : preceding) {
            command.execute(context, true);
            if (command instanceof Quidem.SqlCommand statement) {
                int last = statements.size() - 1;
                if (last >= 0 && isOpenBlock(statements.get(last))) {
                    statements.set(last, statements.get(last) + ";\n" + statement.sql);
                } else {
                    statements.add(statement.sql);
                }
            }
        }
        context.echo(script.execute(statements, line, recorded));
        context.echo(lines);
    }

    /** Quidem cuts at each semicolon that ends a line. */
    private static boolean isOpenBlock(String sql) {
        return sql.startsWith("BEGIN\n") && !sql.endsWith("\nEND");
    }
}
