package dev.biengine.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.benchmarks.Measurement.Verdict;
import dev.biengine.benchmarks.entity.Entities;
import dev.biengine.benchmarks.workload.App;
import dev.biengine.benchmarks.workload.Query;
import dev.biengine.tools.answer.Answer;
import java.io.PrintWriter;
import java.io.Writer;
import java.sql.Connection;
import java.util.List;
import org.h2.jdbcx.JdbcDataSource;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AppTest {
    private static final App APP = new App(0.001);
    private static final PrintWriter QUIET = new PrintWriter(Writer.nullWriter());
    private static final String SCHEMA = """
            SELECT table_name, column_name, DATA_TYPE_SQL('PUBLIC', table_name, 'TABLE', dtd_identifier) || is_nullable
            FROM INFORMATION_SCHEMA.COLUMNS WHERE table_schema = 'PUBLIC'
            UNION ALL SELECT table_name, column_name, 'index' FROM INFORMATION_SCHEMA.INDEX_COLUMNS WHERE table_schema = 'PUBLIC'
            UNION ALL SELECT k.table_name, column_name, constraint_type FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE k
            JOIN INFORMATION_SCHEMA.TABLE_CONSTRAINTS USING (constraint_name) WHERE k.table_schema = 'PUBLIC'""";

    @Test
    void theTablesAreThoseThatHibernateCreates() throws Exception {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:entities");
        try (Connection created = source.getConnection();
                SessionFactory factory = Entities.open(source);
                Databases loaded = Benchmark.load(APP, APP.queries(), once(false), QUIET)) {
            factory.getSchemaManager().create(false);

            assertThat(Answer.of(loaded.plain(), SCHEMA).rows())
                    .containsExactlyInAnyOrderElementsOf(
                            Answer.of(created, SCHEMA).rows());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SAME_AS_H2", "SAME_AS_DUCKDB"})
    void everyReportHasThePeersAnswer(Verdict verdict) throws Exception {
        Report report = Benchmark.run(APP, APP.queries(), once(verdict == Verdict.SAME_AS_DUCKDB), QUIET);

        assertThat(report.faults()).isEmpty();
        assertThat(report.count(verdict)).isEqualTo(APP.queries().size());
        assertThat(report.coverage().fullShare()).as("%s", report.coverage()).isEqualTo(1);
    }

    @Test
    void jpqlIsAccelerated() throws Exception {
        List<Query> queries = Query.readAll("app.jpql");
        Report report = JpqlBenchmark.run(APP, queries, once(false), QUIET);

        assertThat(report.faults()).isEmpty();
        assertThat(report.count(Verdict.SAME_AS_DUCKDB)).isEqualTo(10);
        assertThat(report.coverage().fullShare()).as("%s", report.coverage()).isEqualTo(1);
    }

    private static Method once(boolean skipH2) {
        return new Method(0, 1, skipH2, 0, Method.Mode.ALWAYS, 1, Method.Place.MEMORY);
    }
}
