-- Plans a query that reads no table.
\set size 1500
SET plan_cache_mode = force_custom_plan;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..times LOOP
    PERFORM i + 1;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
