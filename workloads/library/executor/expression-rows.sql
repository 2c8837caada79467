-- Builds, compares, tests and takes apart row values.
\set size 8000
CREATE TYPE pair AS (x int, y text);
CREATE TABLE t AS SELECT i AS a, i % 5 AS b, (i, 'y')::pair AS p FROM generate_series(1, :size) i;
\timing on
SELECT sum(num_nulls(ROW(a, b, p), t, t.ctid, t.xmin)), sum((p).x), max((p).y),
       bool_or((b, a) < (2, 100)), bool_or(p IS NULL), bool_and(p IS NOT NULL)
FROM t;
\timing off
