package dev.biengine.benchmarks.entity;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Someone who visits the shop, and may buy. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Customer {
    public enum Tier {
        FREE,
        PLUS,
        PRO,
        BUSINESS
    }

    @Id
    @GeneratedValue
    UUID id;

    @Column(unique = true)
    String email;

    String fullName;
    String country;

    @Enumerated(EnumType.STRING)
    Tier tier;

    Instant createdAt;
    boolean subscribed;
    List<String> interests;
}
