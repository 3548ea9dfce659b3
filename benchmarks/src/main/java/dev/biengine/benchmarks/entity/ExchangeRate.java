package dev.biengine.benchmarks.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.UUID;

/** What one unit of a currency was worth on one day, in dollars. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class ExchangeRate {

    @Id
    @GeneratedValue
    UUID id;

    String currency;
    LocalDate validOn;

    @Column(precision = 19, scale = 4)
    BigDecimal rate;
}
