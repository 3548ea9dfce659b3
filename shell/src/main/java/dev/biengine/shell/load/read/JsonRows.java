package dev.biengine.shell.load.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.h2.engine.Constants;
import org.jspecify.annotations.Nullable;

/** JSON objects, one after another or in one array. Each key is a column. */
final class JsonRows extends TextRows {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final JsonParser parser;
    private final Map<String, Integer> columnOfKey = new HashMap<>();
    private long line = 1;

    JsonRows(InputFile file) throws IOException {
        super(file);
        this.parser = MAPPER.createParser(input.reader());
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        try {
            return startObject() ? readObject() : null;
        } catch (JsonProcessingException e) {
            // Without Jackson's advice to programmers, and its second account of the place.
            String problem =
                    e.getOriginalMessage().replaceFirst("(?s)( \\(not recognized| \\(start marker|: enable `).*", "");
            throw new UserError(file.place(parser.currentLocation().getLineNr()) + ", character "
                    + parser.currentLocation().getColumnNr() + ": " + problem);
        }
    }

    private boolean startObject() throws IOException {
        JsonToken token = parser.nextToken();
        while (token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY
                        && parser.getParsingContext().getParent().inRoot())) {
            token = parser.nextToken();
        }
        line = parser.currentTokenLocation().getLineNr();
        if (token != null && token != JsonToken.START_OBJECT) {
            throw new UserError(file.place(line) + ": A row must be an object, in braces");
        }
        return token != null;
    }

    private @Nullable Object[] readObject() throws IOException {
        @Nullable Object[] cells = new Object[columns.size()];
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            int column = columnOfKey.computeIfAbsent(key, this::addColumn);
            cells = column < cells.length ? cells : Arrays.copyOf(cells, column + 1);
            JsonNode value = parser.nextToken() == JsonToken.VALUE_NUMBER_FLOAT && !parser.isNaN()
                    ? asWritten(parser.getDecimalValue(), parser.getText())
                    : MAPPER.readTree(parser);
            String text = value.isContainerNode() ? value.toString() : value.isTextual() ? value.textValue() : "";
            if (TextInput.isUndecodable(text) || TextInput.isUndecodable(key)) {
                throw input.undecodable(file.place(line, key));
            }
            boolean isNull =
                    value.isNull() || (value.isTextual() && file.options().nulls.contains(text));
            cells[column] = isNull ? null : value;
        }
        return cells;
    }

    /** Jackson would spell 0.0000001 as 1E-7, and an exponent makes a column floating-point. */
    private static JsonNode asWritten(BigDecimal number, String text) {
        return new DecimalNode(number) {
            @Override
            public String asText() {
                return text;
            }
        };
    }

    private int addColumn(String key) {
        if (columns.size() == Constants.MAX_COLUMNS) {
            throw new UserError(file.place(line, key) + ": There are more than " + columns.size() + " keys");
        }
        columns.add(key);
        return columns.size() - 1;
    }

    @Override
    public long position() {
        return line;
    }
}
