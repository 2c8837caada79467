-- Estimates equalities on six columns from the dependencies among them.
-- requires: 14
\set size 60
CREATE TABLE t AS
  SELECT i % 64 AS a, i % 32 AS b, i % 16 AS c, i % 8 AS d, i % 4 AS e, i % 2 = 0 AS f
  FROM generate_series(1, 200) i;
CREATE STATISTICS s (dependencies) ON a, b, c, d, (e + 1), f FROM t;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE a = 1 AND b IN (1, 2) AND (c = 1 OR c = 2) AND d = 1 AND e + 1 = 2
         AND NOT f;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
