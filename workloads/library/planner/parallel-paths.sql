-- Builds partial paths for joins, grouping, DISTINCT, UNION and sorts.
\set size 15
CREATE TABLE t AS SELECT i AS a, i % 10 AS b, i % 7 AS c FROM generate_series(1, 2000) i;
CREATE INDEX ON t (a);
CREATE INDEX ON t (b);
ANALYZE t;
SET max_parallel_workers_per_gather = 1;
SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SET min_parallel_index_scan_size = 0;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT t.b, avg(v.c) FROM t JOIN t u ON u.a = t.c LEFT JOIN t v ON v.a = u.b
       WHERE t.a > (SELECT 5) GROUP BY t.b HAVING count(*) > 1 ORDER BY t.b;
    EXPLAIN (COSTS OFF) INTO line
      SELECT count(*) FROM t WHERE a IN (SELECT b + c FROM t);
    EXPLAIN (COSTS OFF) INTO line
      SELECT DISTINCT b, c FROM t WHERE b < 3 OR a < 100;
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE c = 1 UNION SELECT b FROM t WHERE c = 2;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE c NOT IN (SELECT b FROM t) ORDER BY b, a + c LIMIT 10;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
