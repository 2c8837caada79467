-- Matches range and list partitions whose bounds differ, for inner, full and semi joins.
-- requires: 13
\set size 8
CREATE TABLE r (a int) PARTITION BY RANGE (a);
CREATE TABLE s (a int) PARTITION BY RANGE (a);
CREATE TABLE l (a int) PARTITION BY LIST (a);
CREATE TABLE m (a int) PARTITION BY LIST (a);
SELECT format('CREATE TABLE r%s PARTITION OF r FOR VALUES FROM (%1$s0) TO (%1$s5)', i),
       format('CREATE TABLE s%s PARTITION OF s FOR VALUES FROM (%1$s2) TO (%1$s8)', i),
       format('CREATE TABLE l%s PARTITION OF l FOR VALUES IN (%1$s0, %1$s1)', i),
       format('CREATE TABLE m%s PARTITION OF m FOR VALUES IN (%1$s1, %1$s2)', i)
FROM generate_series(1, :size) i \gexec
CREATE TABLE l_null PARTITION OF l FOR VALUES IN (NULL, 0);
CREATE TABLE m_null PARTITION OF m FOR VALUES IN (0);
SET enable_partitionwise_join = on;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM r JOIN s USING (a);
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM r FULL JOIN s USING (a);
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM l FULL JOIN m USING (a);
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM l WHERE a IN (SELECT a FROM m);
  END LOOP;
END $$;
\timing on
CALL plan(2);
\timing off
