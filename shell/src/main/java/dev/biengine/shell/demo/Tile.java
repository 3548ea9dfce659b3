package dev.biengine.shell.demo;

import java.util.List;

/** One tile of the dashboard. Every query fixes its row order completely. */
record Tile(String title, String sql) {
    static final Tile REGIONS = new Tile("Revenue by region", """
            SELECT st.region, COUNT(*) AS sales, SUM(s.amount) AS revenue, SUM(s.amount - s.cost) AS profit
            FROM sale s JOIN store st ON st.store_id = s.store_id
            GROUP BY st.region ORDER BY revenue DESC, st.region""");

    static final List<Tile> DASHBOARD = List.of(
            new Tile("Headline totals", """
                    SELECT COUNT(*) AS sales, SUM(quantity) AS units, SUM(amount) AS revenue, AVG(amount) AS average_sale
                    FROM sale"""),
            REGIONS,
            new Tile("Monthly trend", """
                    SELECT c.calendar_year, c.calendar_month, SUM(s.amount) AS revenue
                    FROM sale s JOIN calendar c ON c.day_id = s.day_id
                    GROUP BY c.calendar_year, c.calendar_month ORDER BY 1, 2"""),
            new Tile("Top 10 products of 2025", """
                    SELECT p.name, SUM(s.quantity) AS units, SUM(s.amount) AS revenue
                    FROM sale s JOIN product p ON p.product_id = s.product_id JOIN calendar c ON c.day_id = s.day_id
                    WHERE c.calendar_year = 2025
                    GROUP BY p.name ORDER BY revenue DESC, p.name FETCH FIRST 10 ROWS ONLY"""),
            new Tile("Online profit by category", """
                    SELECT p.category, s.channel, SUM(s.amount - s.cost) AS profit
                    FROM sale s JOIN product p ON p.product_id = s.product_id
                    WHERE s.channel IN ('Web', 'App')
                    GROUP BY p.category, s.channel ORDER BY 1, 2"""),
            new Tile("Weekend shoppers by segment", """
                    SELECT cu.segment, COUNT(DISTINCT s.customer_id) AS shoppers, SUM(s.amount) AS revenue
                    FROM sale s JOIN calendar c ON c.day_id = s.day_id LEFT JOIN customer cu ON cu.customer_id = s.customer_id
                    WHERE c.is_weekend
                    GROUP BY cu.segment ORDER BY 1"""));
}
