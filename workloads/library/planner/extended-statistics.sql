-- Estimates conditions and groups from common combinations and distinct counts.
-- requires: 14
\set size 100
CREATE TABLE t AS
  SELECT i % :size AS a, i % :size / 2 AS b, 'k' || i % 5 AS c
  FROM generate_series(1, :size * 10) i;
CREATE STATISTICS common (mcv) ON a, b, c FROM t;
CREATE STATISTICS counts (ndistinct) ON a, b, c, (a + b) FROM t;
SET default_statistics_target = :size;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT b, c FROM t WHERE a IN (1, 2, 3) AND (b < 5 OR c IS NULL) AND NOT c = 'k0'
       GROUP BY b, c;
    EXPLAIN (COSTS OFF) INTO line
      SELECT a + b, c FROM t WHERE a + b = 3 AND b = 1 AND (c = 'k1' OR c = 'k2') GROUP BY 1, 2;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u USING (a, b);
  END LOOP;
END $$;
\timing on
CALL plan(40);
\timing off
