package dev.biengine.plugin.command;

import java.util.ArrayList;
import org.h2.command.Prepared;
import org.h2.engine.SessionLocal;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/** One of BI Engine's own statements. */
abstract class EngineStatement extends Prepared {
    EngineStatement(SessionLocal session, String sql) {
        super(session);
        setSQL(sql, null);
        setParameterList(new ArrayList<>());
    }

    /** The value of {@code statement_type} in JOBS. */
    abstract String statementType();

    /** Names are resolved when it runs, and H2 could not parse it again. */
    @Override
    public final boolean needRecompile() {
        return false;
    }

    @Override
    public final @Nullable ResultInterface queryMeta() {
        return null;
    }
}
