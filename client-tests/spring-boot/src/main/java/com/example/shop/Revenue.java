package com.example.shop;

import java.math.BigDecimal;

public record Revenue(String region, BigDecimal total) {}
