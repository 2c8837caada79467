-- Compares each row with ANY and ALL of a subquery that cannot be hashed.
\set size 500
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT -i AS a FROM generate_series(1, 100) i;
\timing on
SELECT count(*) FILTER (WHERE a > ALL (SELECT a FROM u)),
       count(*) FILTER (WHERE a < ANY (SELECT a FROM u)),
       count(*) FILTER (WHERE (a, 1) > (SELECT t.a, 0))
FROM t;
\timing off
