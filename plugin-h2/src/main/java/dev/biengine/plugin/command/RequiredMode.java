package dev.biengine.plugin.command;

import dev.biengine.plugin.job.AccelerationMode;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.Job;
import dev.biengine.plugin.job.VisibleJob;
import java.util.stream.Collectors;
import org.h2.api.ErrorCode;
import org.h2.engine.SessionLocal;
import org.h2.result.ResultInterface;
import org.jspecify.annotations.Nullable;

/** Turns the executions of one query into errors when H2 has read its tables. */
final class RequiredMode {
    private final SessionLocal session;
    private @Nullable String lastRefusal;

    RequiredMode(SessionLocal session) {
        this.session = session;
    }

    void enforce(Job job, ResultInterface result) {
        if (job.h2ReadTables() && !job.statement().tables().isEmpty()) {
            lastRefusal = new VisibleJob(job, session)
                    .reasons().stream().map(FallbackReason::toString).collect(Collectors.joining("; "));
        } else if (job.mode() != AccelerationMode.BI_ENGINE_DISABLED) {
            lastRefusal = null;
        }
        // If nothing was read at all, H2 has reused results of the last execution, whose verdict stands.
        if (lastRefusal != null) {
            result.close();
            throw Errors.of(
                    ErrorCode.FEATURE_NOT_SUPPORTED_1,
                    "BI_ENGINE is REQUIRED, but the query was not fully accelerated. " + lastRefusal);
        }
    }
}
