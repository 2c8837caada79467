-- Plans subqueries in conditions: nested, under outer joins, under OR, negated and of VALUES.
\set size 8
CREATE TABLE t (a int PRIMARY KEY, b int NOT NULL, c int);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE b NOT IN (SELECT b FROM t WHERE c > 0)
         AND a NOT IN (SELECT u.c FROM t u JOIN t v ON v.b = u.c WHERE u.c IS NOT NULL);
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE c = 1 OR EXISTS (SELECT FROM t u WHERE u.b = t.b AND t.c = u.c LIMIT 1)
         OR (b, c) IN (SELECT b, c FROM t) OR c > ALL (SELECT c FROM t u WHERE u.b < t.b);
    EXPLAIN (COSTS OFF) INTO line
      SELECT t.a FROM t LEFT JOIN t u ON u.b = t.a AND u.c IN (
         SELECT v.c FROM t v WHERE EXISTS (SELECT FROM t w WHERE w.a = v.b));
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE b IN (VALUES (1), (2), (3)) AND c IN (SELECT DISTINCT c FROM t)
         AND b IN (SELECT b FROM t UNION SELECT c FROM t) AND EXISTS (SELECT FROM t WHERE c = 5);
    EXPLAIN (COSTS OFF) INTO line
      SELECT (SELECT max(t.c) + grouping(t.b)), ARRAY(SELECT a FROM t u WHERE u.b = t.b)
       FROM t GROUP BY b;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
