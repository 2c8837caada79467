-- Estimates subnet conditions and joins from commonest values and histograms.
\set size 100
CREATE TABLE t AS
  SELECT set_masklen(inet '10.0.0.0' + k * 37, 20 + k % 13) AS a
  FROM generate_series(1, :size * 3) k, generate_series(0, k % 4 / 3) copies;
CREATE INDEX ON t (a);
SET default_statistics_target = :size;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u ON t.a <<= u.a
       WHERE t.a << '10.0.0.0/18' AND EXISTS (SELECT FROM t v WHERE v.a && t.a);
  END LOOP;
END $$;
\timing on
CALL plan(6);
\timing off
