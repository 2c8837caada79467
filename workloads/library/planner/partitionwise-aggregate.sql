-- Aggregates each partition by itself, wholly and in part, with parallel plans allowed.
\set size 24
CREATE TABLE t (a int, b int, c int) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i)
FROM generate_series(1, :size) i \gexec
SET enable_partitionwise_aggregate = on;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT a, sum(c) FROM t GROUP BY a HAVING count(*) > 1;
    EXPLAIN (COSTS OFF) INTO line
      SELECT b, avg(c) FROM t GROUP BY b ORDER BY b;
  END LOOP;
END $$;
\timing on
CALL plan(2);
\timing off
