-- Marks and restores a materialized inner side whose keys are text.
\set size 5000
CREATE TABLE t AS SELECT to_char(i / 5, 'FM0000000') AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SET enable_sort = off;
\timing on
SELECT count(*)
FROM (SELECT a FROM t ORDER BY a OFFSET 0) x JOIN (SELECT a FROM t ORDER BY a OFFSET 0) y USING (a);
\timing off
