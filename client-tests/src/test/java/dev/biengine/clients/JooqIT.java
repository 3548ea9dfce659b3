package dev.biengine.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.count;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.orderBy;
import static org.jooq.impl.DSL.rank;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Result;
import org.jooq.ResultQuery;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class JooqIT {
    private static final Field<Integer> REGION = field(name("SALES", "REGION"), Integer.class);
    private static final Field<Integer> AMOUNT = field(name("SALES", "AMOUNT"), Integer.class);

    @Test
    void aReportWithBoundValuesRunsInTheAccelerator() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            DSLContext jooq = DSL.using(db.jdbc());
            jooq.execute(Report.CREATE_TABLE);
            ResultQuery<?> report = jooq.select(
                            REGION,
                            sum(AMOUNT),
                            count().filterWhere(AMOUNT.gt(90)),
                            rank().over(orderBy(sum(AMOUNT).desc())))
                    .from(table(name("SALES")))
                    .where(AMOUNT.between(10, 95))
                    .groupBy(REGION)
                    .orderBy(REGION)
                    .limit(5);
            Result<?> inH2 = report.fetch();

            jooq.execute(TestConnection.RESERVE);
            jooq.execute(Report.ALWAYS);

            assertThat(report.fetch().intoArrays()).hasDimensions(2, 4).isDeepEqualTo(inH2.intoArrays());
            assertThat(jooq.fetchValue(
                            "SELECT bi_engine_statistics.bi_engine_mode FROM INFORMATION_SCHEMA.JOBS WHERE query = ?",
                            report.getSQL()))
                    .isEqualTo("FULL");
        }
    }
}
