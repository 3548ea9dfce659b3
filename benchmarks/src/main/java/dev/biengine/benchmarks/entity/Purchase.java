package dev.biengine.benchmarks.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.UUID;

/** An order, placed at the customer's own offset from UTC. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Purchase {
    public enum Status {
        DELIVERED,
        SHIPPED,
        PLACED,
        CANCELLED,
        RETURNED
    }

    @Id
    @GeneratedValue
    UUID id;

    @Column(unique = true)
    String reference;

    @ManyToOne
    Customer customer;

    @ManyToOne
    Warehouse warehouse;

    @Enumerated(EnumType.STRING)
    Status status;

    String currency;
    BigDecimal total;

    @Column(precision = 19, scale = 4)
    BigDecimal tax;

    OffsetDateTime placedAt;
    Instant shippedAt;
    Instant paidAt;
    LocalDate dueOn;
    double latitude;
    double longitude;
    double risk;
    String note;
}
