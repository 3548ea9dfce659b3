package dev.biengine.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class BenchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            live --queries 3 | Unknown options: '--queries'
            tpch --queries 23 | There is no query 23
            tpch --runs 0 | it must be above 0
            restart --scale -1 | it must be above 0
            tpcds | tpcds needs --query-folder
            """)
    void aMistakeIsNamedBeforeAnythingIsLoaded(String arguments, String message) {
        StringWriter errors = new StringWriter();
        int status = Bench.commandLine().setErr(new PrintWriter(errors)).execute(arguments.split(" ", -1));
        assertThat(status).isEqualTo(CommandLine.ExitCode.USAGE);
        assertThat(errors.toString()).contains(message);
    }
}
