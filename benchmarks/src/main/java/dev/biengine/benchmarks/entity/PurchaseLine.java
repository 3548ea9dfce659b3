package dev.biengine.benchmarks.entity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;
import java.util.UUID;

/** One product of a purchase. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class PurchaseLine {

    @Id
    @GeneratedValue
    UUID id;

    @ManyToOne
    Purchase purchase;

    @ManyToOne
    Product product;

    int quantity;
    BigDecimal unitPrice;
    double discount;
}
