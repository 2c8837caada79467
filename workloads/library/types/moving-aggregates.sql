-- Adds rows to and removes them from the moving aggregates of each type.
\set size 1500
CREATE TABLE t AS
SELECT i, i::int2 AS s, i::int8 * 1000 AS l, i * 1.25 AS n, i * interval '61 s' AS v, i % 3 = 0 AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(r)
FROM (SELECT (sum(s) OVER w, avg(i) OVER w, sum(l) OVER w, sum(n) OVER w, var_pop(i) OVER w,
         sum(v) OVER w, avg(v) OVER w, bool_and(b) OVER w,
         bool_or(b) OVER w) AS r FROM t WINDOW w AS (ROWS 20 PRECEDING)) s;
