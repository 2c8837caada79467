-- Estimates inequalities from long histograms of several types, and from the ends of an index.
\set size 2000
CREATE TABLE t AS
  SELECT i AS a, 'k' || i AS b, i / 7.0 AS c, timestamp '2020-01-01' + i * interval '1h' AS d
  FROM generate_series(1, :size) i;
CREATE INDEX ON t (a);
SET default_statistics_target = 10000;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE a > 1 AND b BETWEEN 'k1' AND 'k5x' AND c < 20.01
         AND d > '2020-01-05 00:30';
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u USING (a) WHERE t.a <> u.c;
  END LOOP;
END $$;
\timing on
CALL plan(30);
\timing off
