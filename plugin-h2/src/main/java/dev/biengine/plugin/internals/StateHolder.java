package dev.biengine.plugin.internals;

import org.h2.engine.Database;
import org.jspecify.annotations.Nullable;

/** One volatile field that lives exactly as long as a database does. The patched {@code Store} implements this. */
public interface StateHolder {
    static StateHolder of(Database database) {
        return (StateHolder) (Object) database.getStore();
    }

    @Nullable
    Object biEngineState();

    void biEngineState(Object state);
}
