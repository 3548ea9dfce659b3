-- Windows.
SELECT licence, id, fare FROM (SELECT licence, id, fare, ROW_NUMBER() OVER (PARTITION BY licence ORDER BY fare DESC, id) n FROM trip) t
WHERE n <= {{1|2}} ORDER BY licence, id;
SELECT MAX(total), AVG(total) FROM (SELECT SUM(minutes + {{0|1}}) OVER (PARTITION BY licence ORDER BY started, id) total FROM trip) t;
SELECT payment, MAX(smooth) FROM (SELECT payment,
AVG(fare) OVER (PARTITION BY origin ORDER BY id ROWS BETWEEN {{99|100|101}} PRECEDING AND CURRENT ROW) smooth FROM trip) t
GROUP BY payment ORDER BY payment;
SELECT COUNT(*) FROM (SELECT origin, LAG(destination) OVER (PARTITION BY licence ORDER BY id) before,
minutes - LEAD(minutes) OVER (PARTITION BY licence ORDER BY id) change FROM trip) t WHERE origin = before AND change > {{0|1|2}};
SELECT tile, MIN(distance), MAX(r) FROM (SELECT distance, NTILE({{10|12}}) OVER (ORDER BY distance) tile, RANK() OVER (ORDER BY distance) r
FROM trip) t GROUP BY tile ORDER BY tile;
SELECT COUNT(*) FROM (SELECT minutes, AVG(minutes) OVER (PARTITION BY origin, destination) usual FROM trip) t WHERE minutes > {{2|3}} * usual;
SELECT d, payment, SUM(fare), SUM(SUM(fare)) OVER (PARTITION BY payment ORDER BY d)
FROM (SELECT CAST(started AS DATE) d, payment, fare FROM trip WHERE minutes > {{0|1}}) t GROUP BY d, payment ORDER BY d, payment;

-- Percentiles. H2 and DuckDB agree on a discrete one only at the median.
SELECT payment, MEDIAN(distance), PERCENTILE_CONT({{0.9|0.95}}) WITHIN GROUP (ORDER BY distance) FROM trip GROUP BY payment ORDER BY payment;
SELECT licence, PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY minutes) FROM trip WHERE minutes > {{0|1}} GROUP BY licence ORDER BY licence;

-- Text keys.
SELECT fleet, COUNT(*), SUM(tip) FROM trip t JOIN driver d ON d.licence = t.licence WHERE rating > {{3.5|3.6}} GROUP BY fleet ORDER BY fleet;
SELECT rider, COUNT(*) n, SUM(tip) FROM trip GROUP BY rider ORDER BY n DESC, rider LIMIT {{20|21}};
SELECT origin || ' to ' || destination route, COUNT(*) n FROM trip GROUP BY route ORDER BY n DESC, route LIMIT {{20|21}};
SELECT UPPER(SUBSTRING(rider, 1, {{3|4}})) k, COUNT(DISTINCT licence) FROM trip GROUP BY k ORDER BY k;

-- DOUBLE measures.
SELECT origin, SUM(fare), AVG(fare), MAX(distance) FROM trip WHERE minutes > {{0|1}} GROUP BY origin ORDER BY origin;
SELECT payment, SUM(distance), AVG(fare / distance), SUM(distance * {{1.609|0.621}}) FROM trip GROUP BY payment ORDER BY payment;
SELECT origin, STDDEV_SAMP(fare), CORR(fare, distance) FROM trip WHERE minutes > {{0|1}} GROUP BY origin ORDER BY origin;
SELECT FLOOR(distance / {{2|3}}) band, COUNT(*), AVG(SQRT(fare)), MAX(LN(distance)) FROM trip GROUP BY band ORDER BY band;

-- Results of about 100,000 rows.
SELECT id, started, licence, origin, distance, fare, tip FROM trip WHERE MOD(minutes + id, 20) = {{0|1|2}} ORDER BY distance;
SELECT licence, payment, COUNT(*), SUM(fare), AVG(minutes) FROM trip WHERE minutes > {{0|1}} GROUP BY licence, payment ORDER BY licence, payment;

-- Ratios, and functions of each row.
SELECT id, distance * 1.609 km FROM trip ORDER BY km DESC LIMIT {{10|11}};
SELECT payment, SUM(tip / minutes) FROM trip WHERE minutes > {{0|1}} GROUP BY payment ORDER BY payment;
SELECT payment, AVG(tip / fare) FROM trip WHERE minutes > {{0|1}} GROUP BY payment ORDER BY payment;
SELECT payment, SUM(LEAST(COALESCE(tip, 0), {{5|6}}.00)) FROM trip
WHERE started + INTERVAL '2' HOUR > TIMESTAMP '2025-02-01 00:00:00' GROUP BY payment ORDER BY payment;
