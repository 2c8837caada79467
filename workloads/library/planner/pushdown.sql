-- Pushes conditions into grouped, windowed, distinct and set-operation subqueries.
\set size 20
CREATE TABLE t (a int, b int, c text);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM (SELECT a, sum(b) AS n, max(c) FROM t GROUP BY a HAVING a < 9) s
       WHERE a > 1 AND n > 2;
    EXPLAIN (COSTS OFF) INTO line
      SELECT b FROM (SELECT a, b, rank() OVER w AS r, count(*) OVER w AS n
                      FROM t WINDOW w AS (PARTITION BY a ORDER BY b)) s
       WHERE a = 1 AND r <= 3 AND 10 > n;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM (SELECT DISTINCT ON (a) * FROM t ORDER BY a, b) s
       WHERE a = 1 AND c = 'x' ORDER BY a;
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM (SELECT a, c FROM t INTERSECT SELECT b, c FROM t) s WHERE a = 1 AND c > 'x';
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
