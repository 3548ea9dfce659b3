package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManager;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.transaction.annotation.Transactional;

/**
 * The slice's embedded database never asks DriverManager, so only the initializer can have installed the plugin. Each
 * generation of Spring Boot has a subclass, as {@code @DataJpaTest} has changed its package.
 */
@Transactional
abstract class SalesTests {
    @Autowired
    private Sales sales;

    @Autowired
    private EntityManager entities;

    @Test
    void theMigrationsReservationAcceleratesAReportThatSeesItsOwnTransaction() {
        entities.persist(new Sale(0, entities.getReference(Store.class, 1), new BigDecimal("100.00")));

        assertThat(sales.revenueByRegion(BigDecimal.ONE))
                .containsExactly(
                        new Revenue("north", new BigDecimal("6350.00")),
                        new Revenue("south", new BigDecimal("18750.00")));
        assertThat(sales.reportModes()).containsExactly("FULL");
    }
}
