package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.shell.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroLoadTest extends Scratch {
    private static final String FIELDS = """
            {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}},
            {"name": "sold", "type": {"type": "int", "logicalType": "date"}},
            {"name": "at", "type": {"type": "long", "logicalType": "timestamp-millis"}},
            {"name": "note", "type": ["null", "string"]},
            {"name": "size", "type": {"type": "enum", "name": "Size", "symbols": ["S", "L"]}},
            {"name": "tags", "type": {"type": "array", "items": "string"}},
            {"name": "counts", "type": {"type": "map", "values": "long"}},
            {"name": "place", "type": {"type": "record", "name": "Place", "fields": [{"name": "x", "type": "double"}]}}
            """;
    private static final String RECORD = """
            {"price": "\\u0004\\u00D2", "sold": -1, "at": 1500, "note": null, "size": "L", "tags": ["a"],
             "counts": {"k": 2}, "place": {"x": 0.5}}""";

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void keepsEveryValue(String codec) throws Exception {
        load(avro(FIELDS, RECORD, codec)).succeeded();

        assertThat(Run.of("sql", url, "--format", "json", "-e", "TABLE t").out())
                .isEqualTo("""
                {"PRICE":12.34,"SOLD":"1969-12-31","AT":"1970-01-01 00:00:01.5+00","NOTE":null,"SIZE":"L",\
                "TAGS":["a"],"COUNTS":[{"KEY":"k","VALUE":2}],"PLACE":{"X":0.5}}
                """.repeat(2));
    }

    @Test
    void refusesAColumnByName() throws Exception {
        load(avro("{\"name\": \"either\", \"type\": [\"int\", \"string\"]}", "{\"either\": {\"int\": 1}}", "null"))
                .failedWith("column either", "a union of int and string");
        load(avro("{\"name\": \"next\", \"type\": [\"null\", \"Sale\"]}", "{\"next\": null}", "null"))
                .failedWith("column next", "contains itself");
    }

    @Test
    void refusesAFileThatIsCutShort() throws Exception {
        Path file = avro(FIELDS, RECORD, "null");
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 20));

        load(file).failedWith("a.avro, row 2", "cut short");

        assertThat(tables()).isEmpty();
    }

    /** The record twice, in a block each. */
    private Path avro(String fields, String json, String codec) throws IOException {
        Schema schema =
                new Schema.Parser().parse("{\"type\": \"record\", \"name\": \"Sale\", \"fields\": [" + fields + "]}");
        Object record =
                new GenericDatumReader<>(schema).read(null, DecoderFactory.get().jsonDecoder(schema, json));
        Path file = folder.resolve("a.avro");
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
            writer.append(record);
            writer.sync();
            writer.append(record);
        }
        return file;
    }
}
