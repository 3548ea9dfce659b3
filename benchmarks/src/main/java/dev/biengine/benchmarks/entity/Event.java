package dev.biengine.benchmarks.entity;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** One thing that a customer did on the site. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Event {
    public enum Kind {
        VIEW,
        SEARCH,
        CART,
        CHECKOUT,
        PAY
    }

    @Id
    @GeneratedValue
    UUID id;

    @ManyToOne
    Customer customer;

    UUID visit;

    @Enumerated(EnumType.STRING)
    Kind kind;

    Instant occurredAt;
    String url;
    Duration dwell;
    double loadSeconds;
    int bytes;

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, Object> properties;
}
