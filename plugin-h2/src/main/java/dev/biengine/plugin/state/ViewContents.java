package dev.biengine.plugin.state;

import dev.biengine.plugin.job.FallbackReason;
import java.time.Instant;
import org.h2.command.Prepared;
import org.h2.table.TableView;
import org.jspecify.annotations.Nullable;

/** The contents of a database's materialized views, as statements and INFORMATION_SCHEMA see them. Thread-safe. */
public interface ViewContents {
    /**
     * How a view's refreshes went.
     *
     * @param watermark the latest moment whose committed rows the contents are known to reflect
     * @param failure why the last refresh failed, if it did
     */
    record Status(
            @Nullable Instant refreshTime,
            @Nullable Instant watermark,
            @Nullable FallbackReason failure) {
        public static final Status NEVER = new Status(null, null, null);
    }

    Status status(TableView view);

    /**
     * Brings the contents up to the committed rows, outside the caller's transaction.
     *
     * @return why that failed, or null
     */
    @Nullable
    FallbackReason refresh(MaterializedView view, Prepared caller);

    /** Frees the contents of views that are gone, and plans the background refresh of the others. */
    void followCatalog();
}
