-- Plans a lookup by primary key, the commonest query of all.
\set size 400
CREATE TABLE t (id int PRIMARY KEY, owner int, balance int, note text);
INSERT INTO t SELECT i, i % 10, 0, 'x' FROM generate_series(1, 1000) i;
ANALYZE t;
SET plan_cache_mode = force_custom_plan;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..times LOOP
    PERFORM balance FROM t WHERE id = i;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
