package dev.biengine.tools.answer;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** All that JDBC tells about one column of a result. */
public record ColumnDescription(
        String label,
        String name,
        @Nullable String schema,
        @Nullable String table,
        int jdbcType,
        String typeName,
        String className,
        int precision,
        int scale,
        int displaySize,
        int nullable) {

    static ColumnDescription of(ResultSetMetaData metadata, int column) throws SQLException {
        return new ColumnDescription(
                metadata.getColumnLabel(column),
                metadata.getColumnName(column),
                metadata.getSchemaName(column),
                metadata.getTableName(column),
                metadata.getColumnType(column),
                metadata.getColumnTypeName(column),
                metadata.getColumnClassName(column),
                metadata.getPrecision(column),
                metadata.getScale(column),
                metadata.getColumnDisplaySize(column),
                metadata.isNullable(column));
    }

    /** The type as SQL would declare it, such as {@code NUMERIC(25, 2)}. */
    public String declaredType() {
        return switch (typeName) {
            case "NUMERIC", "DECIMAL" -> typeName + "(" + precision + ", " + scale + ")";
            case "DECFLOAT", "CHARACTER", "CHARACTER VARYING" -> typeName + "(" + precision + ")";
            default -> typeName;
        };
    }

    boolean isFloatingPoint() {
        return jdbcType == Types.DOUBLE || jdbcType == Types.FLOAT || jdbcType == Types.REAL || isDecimalFloat();
    }

    boolean isDecimalFloat() {
        return typeName.equals("DECFLOAT");
    }
}
