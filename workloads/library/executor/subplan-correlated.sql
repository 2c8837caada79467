-- Runs a trivial correlated subquery, and builds an array from another, for every row.
\set size 15000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
\timing on
SELECT sum((SELECT a + 1)), count(ARRAY(SELECT a)),
       count(*) FILTER (WHERE EXISTS (SELECT WHERE a > 5))
FROM t;
\timing off
