package dev.biengine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the command line, in this JVM. */
public record Run(int exitCode, String out, String err) {
    public static Run of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(exitCode, out.toString(), err.toString());
    }

    public Run succeeded() {
        assertThat(exitCode).as(err).isZero();
        return this;
    }

    /** Asserts a failure whose message has these parts, and no stack trace. */
    public void failedWith(String... parts) {
        assertThat(err).contains(parts).doesNotContain("\tat ");
        assertThat(exitCode).as(err).isEqualTo(1);
    }
}
