-- Adapts the parameterized inner side of a nested loop to each pair of partitions.
\set size 8
CREATE TABLE t (a int PRIMARY KEY, b int) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i)
FROM generate_series(1, :size) i \gexec
CREATE INDEX ON t (b);
SET enable_partitionwise_join = on;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u ON u.a = t.a AND u.b > t.b LEFT JOIN t v ON v.a = u.a AND v.b < t.b;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t LEFT JOIN LATERAL (SELECT u.a, t.b + u.b AS total FROM t u) s ON s.a = t.a;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN (SELECT * FROM t TABLESAMPLE system (50)) u USING (a);
  END LOOP;
END $$;
\timing on
CALL plan(2);
\timing off
