-- Estimates overlap, containment and position of ranges and multiranges.
-- requires: 14
\set size 100
CREATE TABLE t AS
  SELECT int4range(i, i + i % 50) AS r, int4multirange(int4range(i, i + 1 + i % 50)) AS m
  FROM generate_series(1, :size * 5) i;
SET default_statistics_target = :size;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE r && '[5,50)' OR r @> 70 OR r <@ '[9,99)' OR r << '[5,6)'
         OR r @> '[20,25)';
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE m && '{[5,50)}' OR m @> 70 OR m <@ '{[9,99)}' OR m @> '{[20,25)}';
  END LOOP;
END $$;
\timing on
CALL plan(90);
\timing off
