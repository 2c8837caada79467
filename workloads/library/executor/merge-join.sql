-- Merges two indexes of distinct integers.
\set size 15000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SET enable_sort = off;
\timing on
SELECT count(*) FROM t JOIN t u USING (a);
\timing off
