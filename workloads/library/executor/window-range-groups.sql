-- Finds the edges of RANGE and GROUPS frames with offsets.
\set size 3000
CREATE TABLE t AS SELECT nullif(i / 3, 5) AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT sum(w), sum(x), sum(y), sum(z)
FROM (SELECT count(*) OVER (ORDER BY a RANGE BETWEEN 5 PRECEDING AND 5 FOLLOWING) AS w,
             count(*) OVER (ORDER BY a GROUPS BETWEEN 3 PRECEDING AND 2 FOLLOWING) AS x,
             count(*) OVER (ORDER BY a RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS y,
             last_value(a) OVER (ORDER BY a GROUPS BETWEEN CURRENT ROW AND CURRENT ROW) AS z
      FROM t) s;
\timing off
