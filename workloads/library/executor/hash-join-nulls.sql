-- Runs full hash joins in which most keys are null, on the outer side and then on the inner.
\set size 8000
CREATE TABLE t AS SELECT CASE WHEN i % 10 = 0 THEN i END AS a FROM generate_series(1, :size) i;
CREATE TABLE small AS SELECT i AS a FROM generate_series(1, 100) i;
CREATE TABLE large AS SELECT i AS a FROM generate_series(1, :size * 2) i;
VACUUM t, small, large;
SET work_mem = '64MB';
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT count(*) FROM t FULL JOIN small USING (a);
SELECT count(*) FROM t FULL JOIN large USING (a);
\timing off
