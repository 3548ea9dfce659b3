package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Store {
    @Id
    private int id;

    private String region;
}
