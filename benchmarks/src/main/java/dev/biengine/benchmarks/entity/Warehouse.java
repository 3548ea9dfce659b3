package dev.biengine.benchmarks.entity;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.util.UUID;

/** Where purchases are sent from. */
@Entity
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class Warehouse {

    @Id
    @GeneratedValue
    UUID id;

    String name;
    double latitude;
    double longitude;
}
