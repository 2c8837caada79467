-- Prunes partitions of three levels by lists, ranges, nulls and keys of two columns.
\set size 8
CREATE TABLE t (kind text, a int, b int, c int, done boolean) PARTITION BY LIST (kind);
CREATE TABLE nothing PARTITION OF t FOR VALUES IN (NULL) PARTITION BY LIST (done);
CREATE TABLE finished PARTITION OF nothing FOR VALUES IN (true);
CREATE TABLE unfinished PARTITION OF nothing FOR VALUES IN (false, NULL);
CREATE TABLE other PARTITION OF t DEFAULT;
CREATE TABLE main PARTITION OF t FOR VALUES IN ('x', 'y') PARTITION BY RANGE (a, b);
SELECT format('CREATE TABLE m%s PARTITION OF main FOR VALUES FROM (%1$s, 0) TO (%1$s, MAXVALUE)', i)
FROM generate_series(1, 8) i \gexec
CREATE TABLE rest PARTITION OF main DEFAULT PARTITION BY HASH (c);
SELECT format('CREATE TABLE r%s PARTITION OF rest FOR VALUES WITH (MODULUS 4, REMAINDER %1$s)', i)
FROM generate_series(0, 3) i \gexec
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE kind = 'x' AND a = 3 AND b >= 5 AND c = 1;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE kind IN ('x', 'z') AND (a < 2 OR a > 7 OR a = 4 AND b = 1)
         AND c IS NULL;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t
       WHERE kind IS NULL AND done IS NOT TRUE OR kind <> 'x' AND kind > 'y' AND done;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE kind = current_user AND a = (SELECT 1) AND b <= 5 AND c IN (1, 2);
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
