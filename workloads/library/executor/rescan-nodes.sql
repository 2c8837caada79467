-- Restarts a window, set operations, a recursion and grouping sets on tiny input for every row.
\set size 300
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 4) i;
ANALYZE t;
\timing on
SELECT sum((SELECT max(n) FROM (SELECT sum(a + i) OVER (ORDER BY a) AS n FROM t) s)),
       sum((SELECT count(*) FROM (SELECT a FROM t EXCEPT SELECT i) s)),
       sum((SELECT count(*) FROM (SELECT FROM t GROUP BY ROLLUP (a + i, a)) s)),
       sum((SELECT count(*) FROM t FULL JOIN (SELECT a FROM t WHERE a < i) u ON false)),
       sum((WITH RECURSIVE r (n) AS (SELECT i UNION SELECT n + 1 FROM r WHERE n < i + 3)
            SELECT count(*) FROM r))
FROM generate_series(1, :size) i;
\timing off
