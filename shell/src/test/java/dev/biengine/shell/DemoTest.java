package dev.biengine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoTest {
    @Test
    void everyTileIsAcceleratedAndGivesTheSameAnswer() {
        String out = Run.of("demo", "--rows", "100000").succeeded().out();

        assertThat(out.lines().filter(line -> line.contains("| same ")))
                .as("%s", out)
                .hasSize(6);
        assertThat(out.lines().filter(line -> line.contains("| FULL_QUERY ")))
                .as("%s", out)
                .hasSize(6);
    }

    @Test
    void refusesMoreRowsThanTheHeapHolds() {
        Run run = Run.of("demo", "--rows", "2000000000");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("--rows must be from 1 to");
    }
}
