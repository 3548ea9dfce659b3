package dev.biengine.accelerator.plan;

import java.util.Collections;
import java.util.List;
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

    private PlanTypes() {}

    static RelDataType row(int width) {
        List<String> names =
                IntStream.range(0, width).mapToObj(column -> "$f" + column).toList();
        return FACTORY.createStructType(Collections.nCopies(width, VALUE), names);
    }

    private static RelDataType nullable(SqlTypeName name) {
        return FACTORY.createTypeWithNullability(FACTORY.createSqlType(name), true);
    }
}
