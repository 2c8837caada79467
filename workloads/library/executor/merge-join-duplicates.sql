-- Marks and restores the inner side of merge joins, over a sort and over indexes.
\set size 4000
CREATE TABLE t AS SELECT i / 8 AS a, i AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SET enable_material = off;
SET work_mem = '64MB';
\timing on
SELECT count(*) FROM t JOIN t u ON t.a + 0 = u.a + 0;
SELECT count(*) FROM t JOIN t u USING (a);
SELECT sum(t.b + u.b) FROM t JOIN t u USING (a);
\timing off
