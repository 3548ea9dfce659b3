package dev.biengine.shell.load;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLoadTest extends Scratch {
    @Test
    void everyKeyIsAColumn() throws Exception {
        load(write("a.jsonl", """
                {"id": 1, "zip": "123", "price": 12.30, "day": "2026-03-04", "tags": [1.10, "a"]}

                {"late": true, "id": 2, "price": 0.1234567890123456789, "tags": "none", "zip": null}
                """)).succeeded();

        assertThat(columns())
                .containsExactly(
                        "ID BIGINT",
                        "ZIP CHARACTER VARYING",
                        "PRICE NUMERIC(38, 19)",
                        "DAY DATE",
                        "TAGS JSON",
                        "LATE BOOLEAN");
        assertThat(sql("TABLE t"))
                .containsExactly(
                        "1,123,12.3000000000000000000,2026-03-04,\"[1.10,\"\"a\"\"]\",",
                        "2,,0.1234567890123456789,,\"\"\"none\"\"\",TRUE");
    }

    @Test
    void fillsArraysAndRowsFromOneArrayOfObjects() throws Exception {
        sql("CREATE TABLE t(days DATE ARRAY, place ROW(city VARCHAR, zip INT))");

        load(write("a.json", "[{\"days\": [\"2026-03-04\", null],\n \"place\": {\"zip\": 1, \"city\": \"Oslo\"}}]"))
                .succeeded();
        load(write("b.json", "{\"place\": {\"street\": 1}}")).failedWith("line 1, column place", "street");

        assertThat(sql("SELECT days[1], CARDINALITY(days), (place).city, (place).zip FROM t"))
                .containsExactly("2026-03-04,2,Oslo,1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\": 1,}", "{\"a\": 1, \"a\": 2}", "{\"a\": ", "7", "[[1]]"})
    void refusesWhatIsMalformed(String line) throws Exception {
        load(write("a.ndjson", "{\"a\": 1}\n" + line)).failedWith("a.ndjson, line 2");

        assertThat(tables()).isEmpty();
    }

    @Test
    void numbersCountAsTheyAreWritten() throws Exception {
        load(write("a.jsonl", """
                {"exact": 0.00000001, "mixed": 1e3, "floating": NaN}
                {"exact": 1234567890123456.7, "mixed": "x", "floating": 1e3}
                """)).succeeded();

        assertThat(sql("TABLE t")).containsExactly("0.00000001,1e3,NaN", "1234567890123456.70000000,x,1000.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"VARBINARY", "ENUM('5', '1')", "INTERVAL DAY"})
    void aNumberIsNotMadeIntoSomethingElse(String type) throws Exception {
        sql("CREATE TABLE t(v " + type + ")");

        load(write("a.json", "{\"v\": 1}")).failedWith("line 1, column v", "does not fit");
    }
}
