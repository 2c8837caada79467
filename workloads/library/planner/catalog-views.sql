-- Plans queries of the information schema, as drivers and tools send them.
\set size 1
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM information_schema.columns WHERE table_name = 't';
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM pg_stats WHERE tablename = 't';
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
