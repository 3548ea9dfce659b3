-- Totals.
SELECT COUNT(*) FROM page_view WHERE campaign <> 0 AND width > {{300|350}};
SELECT SUM(campaign), COUNT(*), AVG(width + {{0|1|2}}) FROM page_view;
SELECT AVG(visitor), MAX(view_id) FROM page_view WHERE width > {{300|350}};
SELECT MIN(view_date), MAX(view_time) FROM page_view WHERE width > {{300|350}};
SELECT SUM(width), SUM(width + {{1|11}}), SUM(width + 2), SUM(width + 3), SUM(width + 4), SUM(width + 5), SUM(width + 6),
SUM(width + 7), SUM(width + 8), SUM(width + 9) FROM page_view;

-- Distinct counts.
SELECT COUNT(DISTINCT visitor) FROM page_view WHERE region <> {{3900|3901|3902}};
SELECT COUNT(DISTINCT phrase) FROM page_view WHERE region <> {{3900|3901|3902}};
SELECT region, COUNT(DISTINCT visitor) n FROM page_view GROUP BY region ORDER BY n DESC, region LIMIT {{10|11|12}};
SELECT region, SUM(campaign), COUNT(*) n, AVG(width), COUNT(DISTINCT visitor) FROM page_view
GROUP BY region ORDER BY n DESC, region LIMIT {{10|11|12}};
SELECT phone, COUNT(DISTINCT visitor) n FROM page_view WHERE phone <> '' GROUP BY phone ORDER BY n DESC, phone LIMIT {{10|11|12}};
SELECT width, phone, COUNT(DISTINCT visitor) n FROM page_view WHERE phone <> ''
GROUP BY width, phone ORDER BY n DESC, width, phone LIMIT {{10|11|12}};
SELECT phrase, COUNT(DISTINCT visitor) n FROM page_view WHERE phrase <> '' GROUP BY phrase ORDER BY n DESC, phrase LIMIT {{10|11|12}};

-- The largest groups, up to nearly one for each row.
SELECT campaign, COUNT(*) n FROM page_view WHERE campaign > {{0|1}} GROUP BY campaign ORDER BY n DESC, campaign;
SELECT phrase, COUNT(*) n FROM page_view WHERE phrase <> '' GROUP BY phrase ORDER BY n DESC, phrase LIMIT {{10|11|12}};
SELECT search_engine, phrase, COUNT(*) n FROM page_view WHERE phrase <> ''
GROUP BY search_engine, phrase ORDER BY n DESC, search_engine, phrase LIMIT {{10|11|12}};
SELECT visitor, COUNT(*) n FROM page_view GROUP BY visitor ORDER BY n DESC, visitor LIMIT {{10|11|12}};
SELECT visitor, phrase, COUNT(*) n FROM page_view GROUP BY visitor, phrase ORDER BY n DESC, visitor, phrase LIMIT {{10|11|12}};
SELECT visitor, EXTRACT(MINUTE FROM view_time) m, phrase, COUNT(*) n FROM page_view
GROUP BY visitor, m, phrase ORDER BY n DESC, visitor, m, phrase LIMIT {{10|11|12}};
SELECT search_engine, address, COUNT(*) n, SUM(reloaded), AVG(width) FROM page_view WHERE phrase <> ''
GROUP BY search_engine, address ORDER BY n DESC, search_engine, address LIMIT {{10|11|12}};
SELECT view_id, address, COUNT(*) n, SUM(reloaded), AVG(width) FROM page_view WHERE phrase <> ''
GROUP BY view_id, address ORDER BY n DESC, view_id LIMIT {{10|11|12}};
SELECT view_id, address, COUNT(*) n, SUM(reloaded), AVG(width) FROM page_view
GROUP BY view_id, address ORDER BY n DESC, view_id LIMIT {{10|11|12}};
SELECT url, COUNT(*) n FROM page_view GROUP BY url ORDER BY n DESC, url LIMIT {{10|11|12}};
SELECT address, address / 2, address / 4, address / 8, COUNT(*) n FROM page_view
GROUP BY address, address / 2, address / 4, address / 8 ORDER BY n DESC, address LIMIT {{10|11|12}};

-- Searches in text.
SELECT COUNT(*) FROM page_view WHERE url LIKE {{'%stonmer%'|'%quilan%'|'%trizu%'}};
SELECT phrase, MIN(url), COUNT(*) n FROM page_view WHERE url LIKE {{'%stonmer%'|'%quilan%'|'%trizu%'}} AND phrase <> ''
GROUP BY phrase ORDER BY n DESC, phrase LIMIT 10;
SELECT phrase, MIN(url), MIN(title), COUNT(*) n, COUNT(DISTINCT visitor) FROM page_view
WHERE title LIKE {{'%lanfo%'|'%merha%'|'%xoki%'}} AND url NOT LIKE '%/maps/%' AND phrase <> ''
GROUP BY phrase ORDER BY n DESC, phrase LIMIT 10;
SELECT * FROM page_view WHERE url LIKE {{'%stonmer%'|'%quilan%'|'%trizu%'}} ORDER BY view_time, id LIMIT 10;
SELECT site, AVG(LENGTH(url)) l, COUNT(*) FROM page_view WHERE url <> '' GROUP BY site
HAVING COUNT(*) > {{10000|9000}} ORDER BY l DESC, site LIMIT 25;
SELECT REGEXP_REPLACE(REGEXP_REPLACE(referrer, '^https?://(?:www\.)?', ''), '/.*$', '') k, AVG(LENGTH(referrer)) l, COUNT(*), MIN(referrer)
FROM page_view WHERE referrer <> '' GROUP BY k HAVING COUNT(*) > {{10000|9000}} ORDER BY l DESC, k LIMIT 25;
SELECT COUNT(*) FROM page_view WHERE REGEXP_REPLACE(phrase, {{'^ba[a-z]+ '|'^ce[a-z]+ '|'^di[a-z]+ '}}, '') <> phrase;
SELECT COUNT(*) FROM page_view WHERE LOWER(title) LIKE {{'%stonmer%'|'%quilan%'|'%trizu%'}};

-- The first rows in some order.
SELECT id, view_time FROM page_view WHERE address / 2 = {{500000001|7|-123456}} OR view_id = 42 ORDER BY id;
SELECT phrase FROM page_view WHERE phrase <> '' ORDER BY view_time, id LIMIT {{10|11|12}};
SELECT phrase FROM page_view WHERE phrase <> '' ORDER BY phrase LIMIT {{10|11|12}};
SELECT view_time, phrase FROM page_view WHERE phrase <> '' ORDER BY view_time DESC, phrase LIMIT {{10|11|12}};

-- One site's dashboard.
SELECT url, COUNT(*) n FROM page_view WHERE site = {{0|1|2}} AND view_date BETWEEN DATE '2025-07-03' AND DATE '2025-07-28'
AND reloaded = 0 AND url <> '' GROUP BY url ORDER BY n DESC, url LIMIT 10;
SELECT title, COUNT(*) n FROM page_view WHERE site = {{0|1|2}} AND view_date BETWEEN DATE '2025-07-03' AND DATE '2025-07-28'
AND reloaded = 0 AND title <> '' GROUP BY title ORDER BY n DESC, title LIMIT 10 OFFSET 1000;
SELECT search_engine, campaign, CASE WHEN search_engine = 0 AND campaign = 0 THEN referrer ELSE '' END origin, url, COUNT(*) n
FROM page_view WHERE site = {{0|1|2}} AND view_date BETWEEN DATE '2025-07-03' AND DATE '2025-07-28' AND reloaded = 0
GROUP BY search_engine, campaign, origin, url ORDER BY n DESC, search_engine, campaign, origin, url LIMIT 10 OFFSET 1000;
SELECT width, view_date, COUNT(*) n FROM page_view WHERE site = {{0|1|2}} AND search_engine IN (1, 6) AND reloaded = 0
GROUP BY width, view_date ORDER BY n DESC, width, view_date LIMIT 10 OFFSET 100;
SELECT DATE_TRUNC('MINUTE', view_time) m, COUNT(*) FROM page_view
WHERE site = {{0|1|2}} AND view_date BETWEEN DATE '2025-07-14' AND DATE '2025-07-15' AND reloaded = 0
GROUP BY m ORDER BY m LIMIT 10 OFFSET 1000;
