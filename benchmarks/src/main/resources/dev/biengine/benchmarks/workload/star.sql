-- What dropping a discount would bring: one dimension, narrower each time.
SELECT SUM(CAST(price AS BIGINT) * discount) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
WHERE year_number = {{2019|2021|2023}} AND discount BETWEEN 1 AND 3 AND quantity < {{25|24|26}};
SELECT SUM(CAST(price AS BIGINT) * discount) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
WHERE month_key = {{202001|202205|202410}} AND discount BETWEEN 4 AND 6 AND quantity BETWEEN 26 AND 35;
SELECT SUM(CAST(price AS BIGINT) * discount) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
WHERE week_number = {{6|19|44}} AND year_number = 2020 AND discount BETWEEN 5 AND 7 AND quantity BETWEEN 26 AND 35;

-- Revenue by year and brand, for the vendors of a region.
SELECT year_number, brand, SUM(revenue) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN article a ON a.article_key = l.article_key JOIN vendor v ON v.vendor_key = l.vendor_key
WHERE category = {{'C12'|'C20'|'C31'}} AND region = {{'WEST'|'EAST'}} GROUP BY year_number, brand ORDER BY year_number, brand;
SELECT year_number, brand, SUM(revenue) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN article a ON a.article_key = l.article_key JOIN vendor v ON v.vendor_key = l.vendor_key
WHERE brand BETWEEN {{'B1221'|'B1500'|'B1842'}} AND {{'B1228'|'B1507'|'B1849'}} AND region = 'EAST'
GROUP BY year_number, brand ORDER BY year_number, brand;
SELECT year_number, brand, SUM(revenue) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN article a ON a.article_key = l.article_key JOIN vendor v ON v.vendor_key = l.vendor_key
WHERE brand = {{'B1239'|'B1007'|'B1900'}} AND region = 'NORTH' GROUP BY year_number, brand ORDER BY year_number, brand;

-- Trade between places.
SELECT b.country, v.country, year_number, SUM(revenue) total FROM order_line l JOIN buyer b ON b.buyer_key = l.buyer_key
JOIN vendor v ON v.vendor_key = l.vendor_key JOIN calendar d ON d.day_key = l.day_key
WHERE b.region = {{'EAST'|'SOUTH'|'WEST'}} AND v.region = {{'EAST'|'SOUTH'|'WEST'}} AND year_number BETWEEN 2018 AND 2023
GROUP BY b.country, v.country, year_number ORDER BY year_number, total DESC;
SELECT b.city, v.city, year_number, SUM(revenue) total FROM order_line l JOIN buyer b ON b.buyer_key = l.buyer_key
JOIN vendor v ON v.vendor_key = l.vendor_key JOIN calendar d ON d.day_key = l.day_key
WHERE b.country = {{'Country 3'|'Country 11'|'Country 24'}} AND v.country = {{'Country 3'|'Country 11'|'Country 24'}}
AND year_number BETWEEN 2018 AND 2023 GROUP BY b.city, v.city, year_number ORDER BY year_number, total DESC;
SELECT b.city, v.city, year_number, SUM(revenue) total FROM order_line l JOIN buyer b ON b.buyer_key = l.buyer_key
JOIN vendor v ON v.vendor_key = l.vendor_key JOIN calendar d ON d.day_key = l.day_key
WHERE (b.city = {{'City 8'|'City 70'}} OR b.city = 'City 133') AND (v.city = {{'City 8'|'City 70'}} OR v.city = 'City 133')
AND year_number BETWEEN 2018 AND 2023 GROUP BY b.city, v.city, year_number ORDER BY year_number, total DESC;
SELECT b.city, v.city, year_number, SUM(revenue) total FROM order_line l JOIN buyer b ON b.buyer_key = l.buyer_key
JOIN vendor v ON v.vendor_key = l.vendor_key JOIN calendar d ON d.day_key = l.day_key
WHERE b.city IN ('City 8', 'City 133') AND v.city IN ('City 8', 'City 133')
AND month_name = {{'DECEMBER 2023'|'MAY 2019'|'JULY 2021'}} GROUP BY b.city, v.city, year_number ORDER BY year_number, total DESC;

-- Profit, drilling down through all four dimensions.
SELECT year_number, b.country, SUM(revenue - cost) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN buyer b ON b.buyer_key = l.buyer_key JOIN vendor v ON v.vendor_key = l.vendor_key JOIN article a ON a.article_key = l.article_key
WHERE b.region = {{'WEST'|'NORTH'|'ISLANDS'}} AND v.region = {{'WEST'|'NORTH'|'ISLANDS'}} AND (maker = 'M0' OR maker = {{'M1'|'M3'}})
GROUP BY year_number, b.country ORDER BY year_number, b.country;
SELECT year_number, v.country, category, SUM(revenue - cost) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN buyer b ON b.buyer_key = l.buyer_key JOIN vendor v ON v.vendor_key = l.vendor_key JOIN article a ON a.article_key = l.article_key
WHERE b.region = {{'WEST'|'NORTH'|'ISLANDS'}} AND v.region = {{'WEST'|'NORTH'|'ISLANDS'}} AND year_number IN (2023, 2024)
AND maker IN ('M0', {{'M1'|'M3'}}) GROUP BY year_number, v.country, category ORDER BY year_number, v.country, category;
SELECT year_number, v.city, brand, SUM(revenue - cost) FROM order_line l JOIN calendar d ON d.day_key = l.day_key
JOIN buyer b ON b.buyer_key = l.buyer_key JOIN vendor v ON v.vendor_key = l.vendor_key JOIN article a ON a.article_key = l.article_key
WHERE b.region = 'WEST' AND v.country = {{'Country 3'|'Country 8'|'Country 18'}} AND year_number IN (2023, 2024)
AND category = {{'C14'|'C27'}} GROUP BY year_number, v.city, brand ORDER BY year_number, v.city, brand;
