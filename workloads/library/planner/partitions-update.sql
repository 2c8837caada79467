-- Plans an update and a delete of every one of many partitions.
\set size 40
CREATE TABLE t (a int, b int, c text) PARTITION BY LIST (a);
CREATE TABLE u (b int);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i)
FROM generate_series(1, :size) i \gexec
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      UPDATE t SET c = 'x' FROM u WHERE u.b = t.b RETURNING t.*;
    EXPLAIN (COSTS OFF) INTO line
      DELETE FROM t WHERE b = 1;
  END LOOP;
END $$;
\timing on
CALL plan(3);
\timing off
