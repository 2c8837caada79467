-- Matches and costs indexes of every method, and indexes on expressions and booleans.
\set size 40
CREATE TABLE t (a int, b int, flag boolean, name text, tags int[], place point, day date);
INSERT INTO t SELECT i, i % 9, i % 2 = 0, 'n' || i, ARRAY[i % 20], point(i, i), '2020-01-01'
FROM generate_series(1, 500) i;
CREATE INDEX ON t (flag, a, b);
CREATE INDEX ON t (lower(name)) INCLUDE (name);
CREATE INDEX ON t USING hash (b);
CREATE INDEX ON t USING gin (tags);
CREATE INDEX ON t USING gist (place);
CREATE INDEX ON t USING spgist (name);
CREATE INDEX ON t USING brin (day);
VACUUM ANALYZE t;
SET enable_seqscan = off;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE flag AND (a, b) > (400, 2) ORDER BY a DESC;
    EXPLAIN (COSTS OFF) INTO line
      SELECT name FROM t WHERE lower(name) = 'n5';
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE 3 = b AND tags && '{1,2}' AND day < '2020-01-01' AND name ^@ 'n1';
    EXPLAIN (COSTS OFF) INTO line
      SELECT a FROM t WHERE tags @> '{1}' OR b = 1 AND NOT flag;
    EXPLAIN (COSTS OFF) INTO line
      SELECT place FROM t ORDER BY place <-> point(1, 1) LIMIT 1;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
