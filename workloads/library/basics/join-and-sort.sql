-- Joins two tables by hashing, and sorts the result by a text and a number.
\set size 12000
CREATE TABLE customers AS SELECT i AS id, md5(i::text) AS name FROM generate_series(0, 999) i;
CREATE TABLE orders AS SELECT i AS id, i * 7 % 1000 AS customer FROM generate_series(1, :size) i;
VACUUM ANALYZE customers;
VACUUM orders;
\timing on
SELECT count(*) FROM (
    SELECT c.name, o.id FROM orders o JOIN customers c ON c.id = o.customer
    ORDER BY c.name, o.id DESC OFFSET 0) sorted;
