package dev.biengine.benchmarks.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import java.math.BigDecimal;
import java.util.UUID;

/** An article of the catalogue. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Product {

    @Id
    @GeneratedValue
    UUID id;

    @Column(unique = true)
    String sku;

    String name;
    String category;
    BigDecimal price;
    double weight;

    @Lob
    String description;
}
