-- Estimates LIKE and regular expressions against a histogram, and derives index ranges from them.
\set size 100
CREATE TABLE t AS SELECT md5(i::text) AS a FROM generate_series(1, :size * 3) i;
CREATE INDEX ON t (a text_pattern_ops);
SET default_statistics_target = :size;
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE a LIKE 'ab%c_' AND a NOT LIKE '%ff%' AND a ILIKE '12a%';
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE a ~ '^ab[0-9]+(c|d)' OR a ~* '^1.*f$';
  END LOOP;
END $$;
\timing on
CALL plan(40);
\timing off
