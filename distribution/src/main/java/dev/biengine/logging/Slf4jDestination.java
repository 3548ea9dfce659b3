package dev.biengine.logging;

import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** A logger of the application's own SLF4J, of version 1.7 or 2. Only reflection escapes the build's renaming. */
final class Slf4jDestination implements Destination {
    // The build would also rename a literal that starts with either word and a dot.
    private static final String PACKAGE = String.join(".", "org", "slf4j");
    private static final String PROVIDER_PROPERTY = String.join(".", "slf4j", "provider");

    private final Object logger;
    private final Map<Level, Calls> calls = new EnumMap<>(Level.class);

    private record Calls(Method isEnabled, Method log) {}

    private Slf4jDestination(Class<?> factory, String name) throws ReflectiveOperationException {
        Method getLogger = factory.getMethod("getLogger", String.class);
        logger = getLogger.invoke(null, name);
        Class<?> type = getLogger.getReturnType();
        for (Level level : Level.values()) {
            String word = level.name().toLowerCase(Locale.ROOT);
            calls.put(
                    level,
                    new Calls(
                            type.getMethod("is" + level.name().charAt(0) + word.substring(1) + "Enabled"),
                            type.getMethod(word, String.class, Throwable.class)));
        }
    }

    /** Empty if the application has no SLF4J, or one without a provider, which would complain and drop everything. */
    static Optional<Destination> named(String name) {
        try {
            Class<?> factory = Class.forName(PACKAGE + ".LoggerFactory", false, Destination.class.getClassLoader());
            return hasProvider(factory.getClassLoader())
                    ? Optional.of(new Slf4jDestination(factory, name))
                    : Optional.empty();
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    private static boolean hasProvider(ClassLoader loader) {
        String folder = PACKAGE.replace('.', '/');
        if (loader.getResource(folder + "/spi/SLF4JServiceProvider.class") == null) {
            return loader.getResource(folder + "/impl/StaticLoggerBinder.class") != null;
        }
        return System.getProperty(PROVIDER_PROPERTY) != null
                || loader.getResource("META-INF/services/" + PACKAGE + ".spi.SLF4JServiceProvider") != null;
    }

    @Override
    public boolean isEnabled(Level level) {
        return Boolean.TRUE.equals(invoke(callsAt(level).isEnabled()));
    }

    @Override
    public void log(Level level, String message, @Nullable Throwable cause) {
        invoke(callsAt(level).log(), message, cause);
    }

    private Calls callsAt(Level level) {
        return Objects.requireNonNull(calls.get(level));
    }

    private @Nullable Object invoke(Method method, @Nullable Object... arguments) {
        try {
            return method.invoke(logger, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The application's logger failed", e);
        }
    }
}
