package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.math.BigDecimal;

@Entity
class Sale {
    @Id
    private int id;

    @ManyToOne
    private Store store;

    private BigDecimal amount;

    protected Sale() {}

    Sale(int id, Store store, BigDecimal amount) {
        this.id = id;
        this.store = store;
        this.amount = amount;
    }
}
