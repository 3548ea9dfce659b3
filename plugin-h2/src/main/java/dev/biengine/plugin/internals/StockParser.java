package dev.biengine.plugin.internals;

import java.util.ArrayList;
import org.h2.command.Command;
import org.h2.command.Prepared;
import org.h2.command.Token;
import org.jspecify.annotations.Nullable;

/** H2's own code for the entry points of the patched {@code Parser}, which implements this. */
@SuppressWarnings("NonApiType") // The signatures are H2's.
public interface StockParser {
    Command stockPrepareCommand(String sql);

    Prepared stockPrepare(String sql);

    Prepared stockParse(String sql, @Nullable ArrayList<Token> tokens);
}
