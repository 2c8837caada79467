-- Plans a lookup and an update that need only one of many partitions.
\set size 50
CREATE TABLE t (a int, b int) PARTITION BY RANGE (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i, i + 1)
FROM generate_series(1, :size) i \gexec
SET plan_cache_mode = force_custom_plan;
CREATE PROCEDURE plan() LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..100 LOOP
    PERFORM b FROM t WHERE a = 1 + i % 10;
    UPDATE t SET b = 0 WHERE a = 1 + i % 10;
  END LOOP;
END $$;
\timing on
CALL plan();
\timing off
