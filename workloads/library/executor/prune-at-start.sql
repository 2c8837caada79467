-- Starts a generic plan of many partitions, of which a parameter leaves one.
\set size 50
CREATE TABLE t (a int, b int) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i)
FROM generate_series(1, :size) i \gexec
SET plan_cache_mode = force_generic_plan;
CREATE PROCEDURE look_up() LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..300 LOOP
    PERFORM b FROM t WHERE a = 1 + i % 10;
    UPDATE t SET b = 0 WHERE a = 1 + i % 10;
  END LOOP;
END $$;
\timing on
CALL look_up();
\timing off
