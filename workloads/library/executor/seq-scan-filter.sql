-- Scans a table with a filter that rejects nearly every row.
\set size 10000
CREATE TABLE t AS SELECT i AS a, i % 1000 AS b FROM generate_series(1, :size) i;
VACUUM t;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE b = i)) FROM generate_series(1, 12) i;
\timing off
