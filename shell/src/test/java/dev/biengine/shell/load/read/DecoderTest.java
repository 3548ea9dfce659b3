package dev.biengine.shell.load.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that only old or faulty writers produce. */
class DecoderTest {
    @Test
    void int96IsATimestamp() {
        Group record = record("optional int96 v;").append("v", new NanoTime(2_440_587, 86_399_999_999_999L));

        assertThat(decode(record)).isEqualTo(LocalDateTime.parse("1969-12-31T23:59:59.999999999"));
    }

    @Test
    void aRepeatedValueIsAList() {
        Group bare = record("repeated int32 v;").append("v", 1).append("v", 2);
        Group wrapped = record("optional group v (LIST) { repeated int32 element; }");
        wrapped.addGroup("v").append("element", 1).append("element", 2);

        assertThat(decode(bare)).isEqualTo(List.of(1, 2));
        assertThat(decode(wrapped)).isEqualTo(List.of(1, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"array", "v_tuple"})
    void aListOfTwoLevelsKeepsItsRecords(String name) {
        Group record = record("optional group v (LIST) { repeated group " + name + " { required int32 a; } }");
        record.addGroup("v").addGroup(name).append("a", 1);

        assertThat(decode(record)).isEqualTo(List.of(Map.of("a", 1)));
    }

    @Test
    void anAvroStringMustBeUtf8() {
        Schema schema = SchemaBuilder.record("r").fields().requiredString("v").endRecord();
        GenericData.Record record = new GenericData.Record(schema);
        record.put("v", new Utf8(new byte[] {(byte) 0xE9}));
        Decoder decoder = AvroTypes.field(schema.getField("v"), Set.of());

        assertThatThrownBy(() -> decoder.decode(record)).hasMessage("This is not UTF-8 text");
    }

    private static Group record(String field) {
        return new SimpleGroup(MessageTypeParser.parseMessageType("message m { " + field + " }"));
    }

    private static Object decode(Group record) {
        return ParquetTypes.field(record.getType(), 0).decode(record);
    }
}
