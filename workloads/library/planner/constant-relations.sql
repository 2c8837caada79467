-- Flattens one-row VALUES, constant functions and subqueries without FROM out of joins.
\set size 25
CREATE TABLE t (a int, b int);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t, (VALUES (1, 2)) v (x, y), abs(-3) f, (SELECT 4 AS z) s
       WHERE a = x AND b > f + z;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t LEFT JOIN (SELECT 1 AS x) s ON true LEFT JOIN (SELECT 2 AS y) r ON y = a
       WHERE b IN (SELECT 5) AND (SELECT true);
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t LEFT JOIN ((SELECT 1 AS x) s JOIN t u ON u.a = x) ON u.b = t.b,
         LATERAL (SELECT x + t.a AS y) l;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
