package com.example.shop;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** An application with no code or setting for BI Engine, apart from one migration. It prints a report, and ends. */
@SpringBootApplication
public class Shop {
    public static void main(String[] arguments) throws SQLException {
        try (ConfigurableApplicationContext context = SpringApplication.run(Shop.class, arguments)) {
            DataSource pool = context.getBean(DataSource.class);
            Sales sales = context.getBean(Sales.class);
            System.out.println(sales.revenueByRegion(BigDecimal.ONE));
            try (Connection connection = pool.getConnection()) {
                System.out.println(pool.getClass().getSimpleName() + " on H2 "
                        + connection.getMetaData().getDatabaseProductVersion());
                if (connection.getMetaData().getTables(null, null, "JOBS", null).next()) {
                    System.out.println("JOBS says " + sales.reportModes());
                }
            }
        }
    }
}
