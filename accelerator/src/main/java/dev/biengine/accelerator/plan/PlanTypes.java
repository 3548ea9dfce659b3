package dev.biengine.accelerator.plan;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The only two types that Calcite sees. The real ones are the host's, and travel with our operators; since everything
 * is nullable, no rule ever adds a cast.
 */
final class PlanTypes {
    static final RelDataTypeFactory FACTORY = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
    static final RelDataType VALUE = nullable(SqlTypeName.ANY);
    static final RelDataType CONDITION = nullable(SqlTypeName.BOOLEAN);

    private static final int MAX_KEPT_WIDTH = 128;
    private static final Map<Integer, RelDataType> ROWS = new ConcurrentHashMap<>();

    private PlanTypes() {}

    static RelDataType row(int width) {
        return width > MAX_KEPT_WIDTH ? newRow(width) : ROWS.computeIfAbsent(width, PlanTypes::newRow);
    }

    private static RelDataType newRow(int width) {
        List<String> names =
                IntStream.range(0, width).mapToObj(column -> "$f" + column).toList();
        return FACTORY.createStructType(Collections.nCopies(width, VALUE), names);
    }

    private static RelDataType nullable(SqlTypeName name) {
        return FACTORY.createTypeWithNullability(FACTORY.createSqlType(name), true);
    }
}
