package dev.biengine.plugin.command;

import dev.biengine.plugin.state.SessionState;
import java.util.function.Consumer;
import org.h2.command.CommandInterface;
import org.h2.engine.SessionLocal;

/** Runs {@code SET BI_ENGINE} and the like, which leave the open transaction alone. */
final class SessionSetting extends EngineStatement {
    private final Consumer<SessionState> change;

    SessionSetting(SessionLocal session, String sql, Consumer<SessionState> change) {
        super(session, sql);
        this.change = change;
    }

    @Override
    public long update() {
        change.accept(SessionState.of(session));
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
