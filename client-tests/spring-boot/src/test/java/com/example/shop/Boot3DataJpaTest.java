package com.example.shop;

import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;

@DataJpaTest(showSql = false)
class Boot3DataJpaTest extends SalesTests {}
