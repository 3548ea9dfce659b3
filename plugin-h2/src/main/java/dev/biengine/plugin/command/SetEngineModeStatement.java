package dev.biengine.plugin.command;

import dev.biengine.parser.statement.SetEngineMode;
import dev.biengine.plugin.state.SessionState;
import org.h2.command.CommandInterface;
import org.h2.engine.SessionLocal;

/** Runs {@code SET BI_ENGINE}, which leaves the open transaction alone. */
final class SetEngineModeStatement extends EngineStatement {
    private final SetEngineMode statement;

    SetEngineModeStatement(SessionLocal session, String sql, SetEngineMode statement) {
        super(session, sql);
        this.statement = statement;
    }

    @Override
    public long update() {
        SessionState.of(session).setMode(statement.mode());
        return 0;
    }

    @Override
    public boolean isTransactional() {
        return true;
    }

    @Override
    public int getType() {
        return CommandInterface.SET;
    }

    @Override
    String statementType() {
        return "SET";
    }
}
