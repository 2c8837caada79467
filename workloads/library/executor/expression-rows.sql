-- Builds, compares, tests and takes apart row values.
\set size 8000
CREATE TYPE pair AS (x int, y text);
CREATE TABLE t AS SELECT i AS a, i % 5 AS b, (i, 'y')::pair AS p FROM generate_series(1, :size) i;
\timing on
SELECT count(ROW(a, b, p)), count((b, a) < (2, 100)), count(p IS NULL), count(p IS NOT NULL),
       sum((p).x), count((p).y), count(t), count(t.ctid), count(t.xmin)
FROM t;
\timing off
