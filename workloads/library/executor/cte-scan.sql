-- Reads one materialized common table expression from four places.
\set size 15000
CREATE TABLE t AS SELECT i AS a, 'x' AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
WITH c AS MATERIALIZED (SELECT a, b FROM t)
SELECT (SELECT sum(a) FROM c), (SELECT max(a) FROM c), (SELECT count(b) FROM c), count(*) FROM c;
\timing off
