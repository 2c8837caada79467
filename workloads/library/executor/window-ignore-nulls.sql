-- Skips runs of nulls in search of the previous and the next value.
-- requires: 19
\set size 5000
CREATE TABLE t AS
  SELECT i AS a, CASE WHEN i % 10 = 0 THEN i END AS b FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT sum(w), sum(x), sum(y), sum(z)
FROM (SELECT lag(b) IGNORE NULLS OVER o AS w, lead(b) IGNORE NULLS OVER o AS x,
             first_value(b) IGNORE NULLS OVER o AS y, last_value(b) IGNORE NULLS OVER o AS z
      FROM t WINDOW o AS (ORDER BY a ROWS BETWEEN 15 PRECEDING AND 15 FOLLOWING)) s;
\timing off
