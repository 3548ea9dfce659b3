package dev.biengine.parser.masking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class QueryShapesTest {
    private final QueryShapes shapes = new QueryShapes();

    @Test
    void literalsAndCommentsGo() {
        assertThat(text("/* a /* b */ c */ SELECT a1, 'it''s', $$x$$\n  FROM \"t 2\" WHERE b > -1.5 -- why\n;"))
                .isEqualTo("SELECT a1, ?, ? FROM \"t 2\" WHERE b > ?");
        assertThat(text("SELECT a - 1 FROM t WHERE b IN (1, -2, ?) AND c = ANY(ARRAY['x', 'y']) AND f(1, 2)"))
                .isEqualTo("SELECT a - ? FROM t WHERE b IN (?) AND c = ANY(ARRAY[?]) AND f(?, ?)");
        assertThat(text("SELECT 'cut short")).isEqualTo("SELECT ?");
    }

    @Test
    void googleSqlHasOtherLiterals() {
        assertThat(shapes.of("SELECT \"x\", 'a\\'b' FROM t # why", SqlOrigin.SCRIPT, false)
                        .text())
                .isEqualTo("SELECT ?, ? FROM t");
        assertThat(text("SELECT \"x\" FROM t, `region-us`.INFORMATION_SCHEMA.JOBS"))
                .startsWith("SELECT ? FROM");
        assertThat(shapes.of("SELECT [a b] FROM t WHERE c IN UNNEST(['x'])", SqlOrigin.CLIENT, true)
                        .text())
                .isEqualTo("SELECT [a b] FROM t WHERE c IN UNNEST(?)");
    }

    @Test
    void theHashIgnoresSpacingAndCaseAndCoversWhatIsCutOff() {
        assertThat(hash("select a from t where b=1")).isEqualTo(hash("SELECT A\nFROM T WHERE B = ?"));
        assertThat(hash("SELECT \"a\" FROM t")).isNotEqualTo(hash("SELECT \"A\" FROM t"));
        String start = "SELECT " + "a, ".repeat(QueryShape.MAX_LENGTH);
        assertThat(text(start + "b")).hasSize(QueryShape.MAX_LENGTH);
        assertThat(hash(start + "b")).isNotEqualTo(hash(start + "c"));
    }

    @Test
    void aRememberedShapeIsTheOneThatLexingGives() {
        List<String> pieces = List.of(
                "'", "'", "\"", "`", "1", "23", " ", "t", "é", "_", "$$", "--", "\n", "/*", "*/", "\\", "#", "[", "]");
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String sql = random.ints(1 + random.nextInt(6), 0, random.nextBoolean() ? 8 : pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining("", "SELECT ", ""));
            boolean inScript = round % 2 == 0;
            assertThat(shapes.of(sql, inScript ? SqlOrigin.SCRIPT : SqlOrigin.CLIENT, false))
                    .as(sql)
                    .isEqualTo(QueryShape.of(sql, inScript, false));
        }
    }

    private String text(String sql) {
        return shapes.of(sql, SqlOrigin.CLIENT, false).text();
    }

    private long hash(String sql) {
        return shapes.of(sql, SqlOrigin.CLIENT, false).hash();
    }
}
