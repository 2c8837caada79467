-- Fetches values from other rows of the partition and of the frame.
\set size 8000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
VACUUM t;
SET work_mem = '64MB';
\timing on
SELECT sum(w), sum(x), sum(y), sum(z)
FROM (SELECT lag(a) OVER o AS w, lead(a, 10, 0) OVER o AS x, nth_value(a, 3) OVER o AS y,
             ntile(10) OVER o AS z
      FROM t WINDOW o AS (ORDER BY a)) s;
\timing off
