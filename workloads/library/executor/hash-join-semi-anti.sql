-- Runs semi and anti hash joins, with the smaller table on either side.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i * 8 AS a FROM generate_series(1, :size / 4) i;
ANALYZE t, u;
SET enable_mergejoin = off;
SET enable_nestloop = off;
SET enable_hashagg = off;
SET enable_sort = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM t WHERE EXISTS (SELECT FROM u WHERE u.a = t.a);
SELECT count(*) FROM u WHERE EXISTS (SELECT FROM t WHERE u.a = t.a);
SELECT count(*) FROM t WHERE NOT EXISTS (SELECT FROM u WHERE u.a = t.a);
SELECT count(*) FROM u WHERE NOT EXISTS (SELECT FROM t WHERE u.a = t.a);
\timing off
