-- Leaves the current row, its group or its ties out of a frame.
\set size 2000
CREATE TABLE t AS SELECT i / 3 AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT sum(w), sum(x), sum(y), sum(z)
FROM (SELECT sum(a) OVER (o ROWS 5 PRECEDING EXCLUDE CURRENT ROW) AS w,
             first_value(a) OVER (o GROUPS 1 PRECEDING EXCLUDE GROUP) AS x,
             last_value(a) OVER (o GROUPS 1 PRECEDING EXCLUDE TIES) AS y,
             last_value(a) OVER (o ROWS BETWEEN 4 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP) AS z
      FROM t WINDOW o AS (ORDER BY a)) s;
\timing off
