-- Scans a table with a filter, and aggregates it by a few groups.
\set size 25000
CREATE TABLE sales AS
SELECT i AS id, i % 20 AS region, (i % 1000 / 10.0)::numeric(8, 2) AS price,
       date '2024-01-01' + i % 365 AS day, 'item ' || i % 97 AS item
FROM generate_series(1, :size) i;
VACUUM sales;
\timing on
SELECT region, count(*), sum(price), max(day) FROM sales
WHERE day > '2024-02-01' AND item LIKE 'item%' GROUP BY region;
