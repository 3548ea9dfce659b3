-- What the examples in the docs read, unless their page starts with tables of its own.
CREATE TABLE stores(store_id INT PRIMARY KEY, region VARCHAR(9)) AS SELECT x, 'region ' || MOD(x, 4) FROM SYSTEM_RANGE(0, 19);
CREATE TABLE sales(id INT PRIMARY KEY, store_id INT, sold DATE, amount DECIMAL(9, 2))
AS SELECT x, MOD(x, 20), DATEADD(DAY, x / 50, DATE '2025-01-01'), MOD(x, 900) / 10.0 FROM SYSTEM_RANGE(1, 30000);

CREATE TABLE store(id INT PRIMARY KEY, region VARCHAR(9)) AS TABLE stores;
CREATE TABLE sale(id INT PRIMARY KEY, store INT, sold DATE, amount DECIMAL(9, 2)) AS TABLE sales;

CREATE SCHEMA shop;
CREATE TABLE shop.stores AS TABLE store;
CREATE TABLE shop.sales AS TABLE sale;
CREATE SCHEMA mart;
CREATE SCHEMA logs;
CREATE TABLE logs.events_20250101(id INT) AS VALUES 1;

ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1);
