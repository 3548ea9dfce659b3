package com.example.shop;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

interface Sales extends JpaRepository<Sale, Integer> {
    @Query("""
            select new com.example.shop.Revenue(t.region, sum(s.amount)) from Sale s join s.store t
            where s.amount >= ?1 group by t.region order by t.region""")
    List<Revenue> revenueByRegion(BigDecimal smallest);

    /** Where each of those reports ran. */
    @Query(nativeQuery = true, value = """
            SELECT (bi_engine_statistics).bi_engine_mode FROM INFORMATION_SCHEMA.JOBS
            WHERE state = 'DONE' AND query LIKE 'select%group by%' ORDER BY creation_time""")
    List<String> reportModes();
}
