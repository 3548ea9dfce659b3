-- 1 to 7: recent activity.
SELECT kind, COUNT(*), AVG(load_seconds) FROM event
WHERE occurred_at >= TIMESTAMP WITH TIME ZONE '2025-12-{{17|18|19}} 00:00:00+00' GROUP BY kind ORDER BY kind;
SELECT CAST(occurred_at AS DATE) d, COUNT(DISTINCT customer_id) FROM event
WHERE occurred_at >= TIMESTAMP WITH TIME ZONE '2025-10-0{{1|2|3}} 00:00:00+00' GROUP BY CAST(occurred_at AS DATE) ORDER BY d;
SELECT customer_id, MIN(occurred_at) first_seen, MAX(occurred_at) last_seen FROM event GROUP BY customer_id
ORDER BY last_seen, customer_id LIMIT {{100|101|102}};
SELECT FLOOR(EXTRACT(EPOCH FROM occurred_at) / {{21600|43200}}) bucket, COUNT(*), MAX(load_seconds) FROM event GROUP BY bucket ORDER BY bucket;
SELECT DATE_TRUNC('month', occurred_at) m, kind, COUNT(*), SUM(bytes) FROM event WHERE bytes > {{2000|3000|4000}} GROUP BY m, kind ORDER BY m, kind;
SELECT <[FORMATDATETIME(occurred_at, 'yyyy-MM') ~ strftime(occurred_at, '%Y-%m')]> m, COUNT(*), AVG(dwell) / 1000000000 FROM event
WHERE load_seconds < {{8|9|10}} GROUP BY m ORDER BY m;
SELECT <[ISO_WEEK(CAST(placed_at AS DATE)) ~ week(placed_at)]> w, status, COUNT(*), SUM(total), SUM(tax) FROM purchase
WHERE currency = {{'USD'|'EUR'}} AND total > {{1|2|3}} GROUP BY w, status ORDER BY w, status;
-- 8 to 10: local days.
SELECT EXTRACT(MONTH FROM occurred_at AT TIME ZONE {{'America/New_York'|'Europe/Berlin'}}) m,
EXTRACT(DAY FROM occurred_at AT TIME ZONE {{'America/New_York'|'Europe/Berlin'}}) d, COUNT(*) FROM event GROUP BY m, d ORDER BY m, d;
SELECT <[FORMATDATETIME(placed_at, 'yyyy-MM-dd', 'en', {{'Asia/Tokyo'|'Australia/Sydney'}})
~ strftime(placed_at AT TIME ZONE {{'Asia/Tokyo'|'Australia/Sydney'}}, '%Y-%m-%d')]> d, COUNT(*), SUM(total) FROM purchase GROUP BY d ORDER BY d;
SELECT EXTRACT(<[ISO_DAY_OF_WEEK ~ ISODOW]> FROM placed_at AT TIME ZONE 'Europe/London') d, EXTRACT(HOUR FROM placed_at AT TIME ZONE 'Europe/London') h,
COUNT(*) FROM purchase WHERE total > {{5|6|7}} GROUP BY d, h ORDER BY d, h;
-- 11 to 15: cohorts and retention.
SELECT DATE_TRUNC('month', c.created_at) cohort, DATEDIFF('month', CAST(c.created_at AS DATE), CAST(p.placed_at AS DATE)) age,
COUNT(DISTINCT c.id) FROM customer c JOIN purchase p ON p.customer_id = c.id WHERE p.total > {{1|2|3}} GROUP BY cohort, age ORDER BY cohort, age;
SELECT c.tier, COUNT(*), COUNT(DISTINCT c.id) FROM customer c JOIN purchase p ON p.customer_id = c.id
WHERE p.placed_at < <[DATEADD(MONTH, {{1|2}}, c.created_at) ~ c.created_at + INTERVAL {{1|2}} MONTH]> GROUP BY c.tier ORDER BY c.tier;
SELECT c.country, COUNT(*) FROM customer c WHERE c.created_at < TIMESTAMP WITH TIME ZONE '2025-07-01 00:00:00+00' AND NOT EXISTS
(SELECT 1 FROM purchase p WHERE p.customer_id = c.id AND p.placed_at >= TIMESTAMP WITH TIME ZONE '2025-10-0{{1|2|3}} 00:00:00+00')
GROUP BY c.country ORDER BY c.country;
SELECT tile, COUNT(*), AVG(purchases), MIN(spent), MAX(latest) FROM (SELECT purchases, spent, latest, NTILE({{5|10}}) OVER (ORDER BY spent, customer_id) tile
FROM (SELECT customer_id, COUNT(*) purchases, SUM(total) spent, MAX(placed_at) latest FROM purchase WHERE currency = 'USD' GROUP BY customer_id) a) b
GROUP BY tile ORDER BY tile;
SELECT currency, COUNT(*), AVG(total) FROM (SELECT currency, total, ROW_NUMBER() OVER (PARTITION BY customer_id ORDER BY placed_at) n FROM purchase) t
WHERE n = {{1|2|3}} GROUP BY currency ORDER BY currency;
-- 16 to 21: funnels and sessions.
SELECT COUNT(*), COUNT(carted), COUNT(CASE WHEN checked > carted THEN 1 END), COUNT(CASE WHEN paid < carted + INTERVAL '{{10|20|30}}' MINUTE THEN 1 END)
FROM (SELECT visit, MIN(CASE WHEN kind = 'CART' THEN occurred_at END) carted, MIN(CASE WHEN kind = 'CHECKOUT' THEN occurred_at END) checked,
MIN(CASE WHEN kind = 'PAY' THEN occurred_at END) paid FROM event GROUP BY visit) t;
SELECT c.country, COUNT(DISTINCT e.visit) visits, COUNT(DISTINCT CASE WHEN e.kind = {{'PAY'|'CART'}} THEN e.visit END) converted
FROM event e JOIN customer c ON c.id = e.customer_id GROUP BY c.country ORDER BY c.country;
SELECT COUNT(*) FROM (SELECT occurred_at, LAG(occurred_at) OVER (PARTITION BY customer_id ORDER BY occurred_at) previous FROM event) t
WHERE previous IS NULL OR occurred_at > previous + INTERVAL '{{20|30|40}}' MINUTE;
SELECT FLOOR(lasted / {{30|60}}) bucket, COUNT(*), AVG(pages) FROM (SELECT EXTRACT(EPOCH FROM MAX(occurred_at) - MIN(occurred_at)) lasted,
COUNT(*) FILTER (WHERE kind = 'VIEW') pages FROM event GROUP BY visit) t GROUP BY bucket ORDER BY bucket;
SELECT kind, following, COUNT(*) FROM (SELECT kind, LEAD(kind) OVER (PARTITION BY visit ORDER BY occurred_at) following FROM event
WHERE occurred_at >= TIMESTAMP WITH TIME ZONE '2025-07-0{{1|2|3}} 00:00:00+00') t WHERE following IS NOT NULL GROUP BY kind, following ORDER BY kind, following;
SELECT kind, PERCENTILE_CONT({{0.9|0.95|0.99}}) WITHIN GROUP (ORDER BY load_seconds), MAX(dwell) FROM event GROUP BY kind ORDER BY kind;
-- 22 to 25: ageing and delays.
SELECT currency, CASE WHEN late <= 0 THEN 'current' WHEN late <= 30 THEN '1-30' WHEN late <= 90 THEN '31-90' ELSE 'over 90' END age, COUNT(*), SUM(total + tax)
FROM (SELECT currency, total, tax, DATEDIFF('day', due_on, DATE '2025-12-{{29|30|31}}') late FROM purchase WHERE paid_at IS NULL AND status <> 'CANCELLED') t
GROUP BY currency, age ORDER BY currency, age;
SELECT w.name, AVG(EXTRACT(EPOCH FROM p.shipped_at - p.placed_at)) / 3600, COUNT(*) FILTER (WHERE p.shipped_at - p.placed_at > INTERVAL '{{48|72|96}}' HOUR)
FROM purchase p JOIN warehouse w ON w.id = p.warehouse_id GROUP BY w.name ORDER BY w.name;
SELECT status, COUNT(*), SUM(tax) FROM purchase WHERE paid_at > <[DATEADD(MONTH, 1, shipped_at) ~ shipped_at + INTERVAL 1 MONTH]> AND total > {{1|2|3}}
GROUP BY status ORDER BY status;
SELECT LAST_DAY(due_on) month_end, AVG(DATEDIFF('day', due_on, CAST(paid_at AS DATE))), SUM(total) FROM purchase WHERE currency = {{'USD'|'EUR'|'GBP'}}
GROUP BY month_end ORDER BY month_end;
-- 26 to 32: money and ratios.
SELECT EXTRACT(MONTH FROM r.valid_on) m, SUM(ROUND(p.total * r.rate, 2)) dollars FROM purchase p
JOIN exchange_rate r ON r.currency = p.currency AND r.valid_on = CAST(p.placed_at AS DATE) WHERE p.status <> {{'CANCELLED'|'RETURNED'}} GROUP BY m ORDER BY m;
SELECT currency, AVG(tax / total), SUM(tax) / SUM(total) FROM purchase WHERE total > {{1|2|3}} GROUP BY currency ORDER BY currency;
SELECT kind, AVG(bytes / load_seconds), AVG(load_seconds / (bytes + {{1|2|3}})) * 1000000 FROM event GROUP BY kind ORDER BY kind;
SELECT d.category, SUM(l.quantity * l.unit_price * (1 - l.discount)), SUM(l.quantity * d.weight) FROM purchase_line l
JOIN product d ON d.id = l.product_id JOIN purchase p ON p.id = l.purchase_id
WHERE p.placed_at >= TIMESTAMP WITH TIME ZONE '2025-04-0{{1|2|3}} 00:00:00+00' AND p.status = 'DELIVERED' GROUP BY d.category ORDER BY d.category;
-- Looker's symmetric aggregate, which sums each purchase once although the join repeats it.
SELECT p.currency, SUM(l.quantity), (SUM(DISTINCT CAST(FLOOR(p.total * 100) AS DECIMAL(38, 0)) + CAST(RIGHT(p.reference, 7) AS DECIMAL(38, 0)) * 100000000000000000000000)
- SUM(DISTINCT CAST(RIGHT(p.reference, 7) AS DECIMAL(38, 0)) * 100000000000000000000000)) cents
FROM purchase p JOIN purchase_line l ON l.purchase_id = p.id WHERE l.quantity < {{7|8|9}} GROUP BY p.currency ORDER BY p.currency;
SELECT d, revenue, SUM(revenue) OVER (ORDER BY d), AVG(revenue) OVER (ORDER BY d ROWS BETWEEN {{6|13|27}} PRECEDING AND CURRENT ROW)
FROM (SELECT CAST(placed_at AS DATE) d, SUM(total) revenue FROM purchase WHERE currency = 'USD' GROUP BY CAST(placed_at AS DATE)) t ORDER BY d;
SELECT ROUND(risk, {{1|2}}) score, COUNT(*), AVG(LN(total)), STDDEV_POP(risk) FROM purchase GROUP BY score ORDER BY score;
-- 33 to 35: distance.
SELECT w.name, AVG(12742 * ASIN(SQRT(POWER(SIN(RADIANS(p.latitude - w.latitude) / 2), 2)
+ COS(RADIANS(w.latitude)) * COS(RADIANS(p.latitude)) * POWER(SIN(RADIANS(p.longitude - w.longitude) / 2), 2)))) km
FROM purchase p JOIN warehouse w ON w.id = p.warehouse_id WHERE p.total > {{1|2|3}} GROUP BY w.name ORDER BY w.name;
SELECT status, COUNT(*), SUM(total) FROM purchase WHERE 6371 * ACOS(SIN(RADIANS(52.52)) * SIN(RADIANS(latitude))
+ COS(RADIANS(52.52)) * COS(RADIANS(latitude)) * COS(RADIANS(longitude - 13.4))) < {{200|250|300}} GROUP BY status ORDER BY status;
SELECT FLOOR(latitude * 2) y, FLOOR(longitude * 2) x, COUNT(*) n FROM purchase GROUP BY y, x ORDER BY n DESC, y, x LIMIT {{50|51|52}};
-- 36 to 43: search.
SELECT kind, COUNT(*) FROM event WHERE LOWER(url) LIKE {{'%/stonba%'|'%/merce%'|'%/landi%'}} GROUP BY kind ORDER BY kind;
SELECT status, COUNT(*), SUM(total) FROM purchase WHERE note ILIKE {{'%urgent%'|'%refund%'|'%gift%'}} GROUP BY status ORDER BY status;
SELECT id, occurred_at FROM event WHERE CAST(id AS VARCHAR) LIKE {{'%abc1%'|'%0fe2%'|'%77d3%'}} ORDER BY occurred_at DESC LIMIT 20;
SELECT id, note FROM purchase WHERE note IS NOT NULL ORDER BY UPPER(note), id LIMIT {{5|6|7}};
SELECT SUBSTRING(email FROM POSITION('@' IN email) + 1) host, COUNT(*) n FROM customer GROUP BY host ORDER BY n DESC, host LIMIT {{20|21|22}};
SELECT <[REGEXP_SUBSTR(url, 'utm=([a-z]+)', 1, 1, '', 1) ~ regexp_extract(url, 'utm=([a-z]+)', 1)]> campaign, COUNT(*) FROM event
WHERE kind <> {{'PAY'|'CART'}} GROUP BY campaign ORDER BY campaign;
SELECT LEFT(url, POSITION('?' IN url) - 1) page, COUNT(*) n, AVG(load_seconds) FROM event GROUP BY page ORDER BY n DESC, page LIMIT {{25|26|27}};
SELECT p.reference, c.full_name, p.total FROM purchase p JOIN customer c ON c.id = p.customer_id
WHERE LOWER(c.full_name || ' ' || c.email) LIKE {{'%lanmer%'|'%quiro%'|'%tazu%'}} OR LOWER(p.note) LIKE {{'%lanmer%'|'%quiro%'|'%tazu%'}}
ORDER BY p.placed_at DESC LIMIT 25;
-- 44 to 48: JSON, arrays and a LOB.
SELECT <[(properties)."device" ~ properties -> 'device']> device, <[(properties)."source" ~ properties -> 'source']> origin, COUNT(*) n FROM event
WHERE bytes > {{2000|3000|4000}} GROUP BY device, origin ORDER BY n DESC, device, origin;
SELECT kind, AVG(CAST(<[CAST((properties)."scroll" AS VARCHAR) ~ properties ->> 'scroll']> AS INTEGER)) FROM event
WHERE <[(properties)."device" = JSON '"{{phone|tablet}}"' ~ (properties ->> 'device') = '{{phone|tablet}}']> GROUP BY kind ORDER BY kind;
SELECT <[BTRIM(CAST((properties)."test"."variant" AS VARCHAR), '"') ~ properties ->> '$.test.variant']> arm, COUNT(DISTINCT visit),
COUNT(*) FILTER (WHERE kind = 'PAY') FROM event WHERE occurred_at >= TIMESTAMP WITH TIME ZONE '2025-09-0{{1|2|3}} 00:00:00+00' GROUP BY arm ORDER BY arm;
SELECT c.tier, <[CARDINALITY(c.interests) ~ len(c.interests)]> topics, COUNT(*), SUM(p.tax) FROM purchase p JOIN customer c ON c.id = p.customer_id
WHERE ARRAY_CONTAINS(c.interests, {{'garden'|'music'|'pets'}}) GROUP BY c.tier, <[CARDINALITY(c.interests) ~ len(c.interests)]> ORDER BY 1, 2;
SELECT d.category, d.description IS NULL undescribed, SUM(l.quantity * l.unit_price) FROM purchase_line l JOIN product d ON d.id = l.product_id
WHERE l.quantity < {{7|8|9}} GROUP BY d.category, undescribed ORDER BY d.category, undescribed;
-- 49 to 54: paging and exports.
SELECT d.sku, d.description, t.sold FROM (SELECT product_id, SUM(quantity) sold FROM purchase_line GROUP BY product_id) t
JOIN product d ON d.id = t.product_id ORDER BY t.sold DESC, d.sku LIMIT {{20|21|22}};
SELECT id, reference, status, total, placed_at, note FROM purchase WHERE status <> 'CANCELLED' ORDER BY total DESC, id LIMIT 50 OFFSET {{100|150|200}};
SELECT id, kind, occurred_at, url, properties FROM event WHERE kind = 'CART' AND occurred_at < TIMESTAMP WITH TIME ZONE '2025-11-0{{1|2|3}} 00:00:00+00'
ORDER BY occurred_at DESC, id DESC LIMIT 100;
SELECT c.id, c.email, COUNT(*), SUM(p.total) spent, MAX(p.placed_at) FROM customer c JOIN purchase p ON p.customer_id = c.id WHERE c.country = 'US'
GROUP BY c.id, c.email ORDER BY spent DESC, c.id LIMIT 25 OFFSET {{0|25|50}};
SELECT p.id, p.reference, c.email, p.status, p.currency, p.total, p.tax, p.placed_at, p.paid_at FROM purchase p JOIN customer c ON c.id = p.customer_id
WHERE p.placed_at >= TIMESTAMP WITH TIME ZONE '2025-0{{3|5|7}}-01 00:00:00+00' AND p.placed_at < TIMESTAMP WITH TIME ZONE '2025-0{{4|6|8}}-01 00:00:00+00'
ORDER BY p.placed_at;
SELECT reference, CONCAT_WS(',', UPPER(currency), CAST(total AS VARCHAR), CAST(due_on AS VARCHAR), REPLACE(COALESCE(note, ''), ',', ' ')) line FROM purchase
WHERE paid_at IS NULL AND status = {{'SHIPPED'|'PLACED'}} ORDER BY reference;
