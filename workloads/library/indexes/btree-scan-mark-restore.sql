-- Returns to a mark in a B-tree scan again and again, for a merge join on duplicates.
\set size 6000
CREATE TABLE t AS SELECT i / 10 AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SET enable_material = off;
\timing on
SELECT count(*) FROM t JOIN t AS u USING (a);
\timing off
