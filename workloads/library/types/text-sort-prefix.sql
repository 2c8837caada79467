-- Sorts strings whose common prefix defeats abbreviated keys.
\set size 8000
CREATE TABLE t AS
SELECT 'https://example.org/catalogue/item/' || hashint4(i) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT s FROM t ORDER BY s OFFSET :size - 1;
