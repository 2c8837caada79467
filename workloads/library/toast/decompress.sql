-- Reads text that pglz compressed with short matches.
\set size 4000
CREATE TABLE t AS
SELECT string_agg('order ' || i || ' was shipped to customer ' || i % 17, ', ') AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s || '') FROM t, generate_series(1, 100) i;
