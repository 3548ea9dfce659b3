package dev.biengine.benchmarks.entity;

import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.boot.model.naming.PhysicalNamingStrategySnakeCaseImpl;
import org.hibernate.cfg.AvailableSettings;
import org.hibernate.cfg.Configuration;

/** Starts Hibernate with its defaults, and with names in snake case as Spring Boot has them. */
public final class Entities {
    private Entities() {}

    public static SessionFactory open(DataSource source) {
        Configuration configuration = new Configuration()
                .addAnnotatedClasses(
                        Customer.class,
                        Product.class,
                        Warehouse.class,
                        ExchangeRate.class,
                        Purchase.class,
                        PurchaseLine.class,
                        Event.class)
                .setPhysicalNamingStrategy(new PhysicalNamingStrategySnakeCaseImpl());
        configuration.getProperties().put(AvailableSettings.JAKARTA_NON_JTA_DATASOURCE, source);
        return configuration.buildSessionFactory();
    }
}
