package dev.biengine.plugin.workload;

import dev.biengine.parser.masking.QueryShape;
import dev.biengine.plugin.job.FallbackReason;
import dev.biengine.plugin.job.ReasonCode;
import dev.biengine.plugin.job.TableName;
import dev.biengine.plugin.workload.ShapeStatistics.Reason;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.h2.engine.Database;
import org.h2.engine.User;
import org.jspecify.annotations.Nullable;

/** The stored form of a shape's statistics. */
final class ShapeStatisticsForm {
    private static final long NOBODY = 0;
    private static final int UNKNOWN = -1;

    private ShapeStatisticsForm() {}

    static void write(ShapeStatistics statistics, DataOutput out) throws IOException {
        User user = statistics.user();
        // A user who is dropped loses the name.
        String name = user == null ? null : user.getName();
        out.writeUTF(name != null ? name : statistics.userName());
        out.writeLong(fingerprint(user));
        out.writeUTF(statistics.shape().text());
        out.writeLong(statistics.shape().hash());
        out.writeUTF(statistics.statementType());
        out.writeLong(statistics.firstRun().toEpochMilli());
        out.writeLong(statistics.lastRun().toEpochMilli());
        write(statistics.totals(), out);
        out.writeInt(statistics.reasons().size());
        for (Reason reason : statistics.reasons()) {
            out.writeUTF(reason.reason().code().name());
            out.writeUTF(reason.reason().message());
            write(reason.tables(), out);
            out.writeLong(reason.count());
        }
        List<TableName> tables = statistics.tablesToStore();
        if (tables == null) {
            out.writeInt(UNKNOWN);
        } else {
            write(tables, out);
        }
    }

    static ShapeStatistics read(Database database, int version, DataInput in) throws IOException {
        String userName = in.readUTF();
        User namesake = database.findUser(userName);
        long fingerprint = in.readLong();
        return new ShapeStatistics(
                fingerprint == fingerprint(namesake) ? namesake : null,
                userName,
                new QueryShape(in.readUTF(), in.readLong()),
                in.readUTF(),
                Instant.ofEpochMilli(in.readLong()),
                Instant.ofEpochMilli(in.readLong()),
                readTotals(in),
                readReasons(in),
                version == 1 ? null : readKnownTables(in));
    }

    /** Tells a user from a later one of that name, whose password has another salt. */
    private static long fingerprint(@Nullable User user) {
        return user == null || !user.isValid()
                ? NOBODY
                : UUID.nameUUIDFromBytes(user.getCreateSQL().getBytes(StandardCharsets.UTF_8))
                        .getLeastSignificantBits();
    }

    private static void write(Totals totals, DataOutput out) throws IOException {
        out.writeLong(totals.fullQuery());
        out.writeLong(totals.fullInput());
        out.writeLong(totals.partialInput());
        out.writeLong(totals.disabled());
        out.writeLong(totals.cacheHits());
        out.writeLong(totals.errors());
        out.writeLong(totals.nanos());
        out.writeLong(totals.disabledNanos());
        out.writeLong(totals.maxNanos());
        out.writeLong(totals.bytesProcessed());
    }

    private static Totals readTotals(DataInput in) throws IOException {
        return new Totals(
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong());
    }

    private static List<Reason> readReasons(DataInput in) throws IOException {
        List<Reason> reasons = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            FallbackReason reason = new FallbackReason(ReasonCode.valueOf(in.readUTF()), in.readUTF());
            reasons.add(new Reason(reason, readTables(in.readInt(), in), in.readLong()));
        }
        return reasons;
    }

    private static void write(List<TableName> tables, DataOutput out) throws IOException {
        out.writeInt(tables.size());
        for (TableName table : tables) {
            out.writeUTF(table.schema());
            out.writeUTF(table.table());
        }
    }

    private static @Nullable List<TableName> readKnownTables(DataInput in) throws IOException {
        int count = in.readInt();
        return count == UNKNOWN ? null : readTables(count, in);
    }

    private static List<TableName> readTables(int count, DataInput in) throws IOException {
        List<TableName> tables = new ArrayList<>();
        for (int left = count; left > 0; left--) {
            tables.add(new TableName(in.readUTF(), in.readUTF()));
        }
        return tables;
    }
}
