package dev.biengine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class DemoTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void everyTileIsAcceleratedAndGivesTheSameAnswer() {
        assertThat(run("demo", "--rows", "100000")).as("%s", err).isZero();

        assertThat(out.toString().lines().filter(line -> line.contains("| same ")))
                .as("%s", out)
                .hasSize(6);
        assertThat(out.toString().lines().filter(line -> line.contains("| FULL_QUERY ")))
                .as("%s", out)
                .hasSize(6);
    }

    @Test
    void refusesMoreRowsThanTheHeapHolds() {
        assertThat(run("demo", "--rows", "2000000000")).isEqualTo(2);

        assertThat(err.toString()).contains("--rows must be from 1 to");
    }

    private int run(String... arguments) {
        return Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
    }
}
