package dev.biengine.shell.cli;

import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import picocli.CommandLine.Option;

/** The options that say who connects. */
public final class Login {
    @Option(names = "--user", paramLabel = "NAME", description = "The database's user (default: sa).")
    private String user = "sa";

    @Option(
            names = "--password",
            interactive = true,
            description = "Ask for the password (default: $BI_ENGINE_PASSWORD, or none).")
    private String password = System.getenv().getOrDefault("BI_ENGINE_PASSWORD", "");

    /** H2 refuses a setting that the URL gives too. */
    Properties propertiesFor(String url) {
        Properties properties = new Properties();
        Map.of("user", user, "password", password).forEach((name, value) -> {
            if (!url.toLowerCase(Locale.ROOT).contains(";" + name + "=")) {
                properties.setProperty(name, value);
            }
        });
        return properties;
    }
}
