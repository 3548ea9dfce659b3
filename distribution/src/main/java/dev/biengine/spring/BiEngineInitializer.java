package dev.biengine.spring;

import dev.biengine.BiEngine;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.Ordered;

/** Installs BI Engine once an application's settings and logging are ready, and before it has any bean. */
public final class BiEngineInitializer
        implements ApplicationContextInitializer<ConfigurableApplicationContext>, Ordered {
    @Override
    public void initialize(ConfigurableApplicationContext context) {
        BiEngine.install(context.getEnvironment().getProperty(BiEngine.STRICT, Boolean.class, false));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }
}
