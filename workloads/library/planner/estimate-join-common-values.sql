-- Compares two long lists of commonest values to estimate an equality join and a semi join.
\set size 500
CREATE TABLE t (a int, b text);
ALTER TABLE t ALTER a SET STATISTICS 10000, ALTER b SET STATISTICS 10000;
INSERT INTO t SELECT i, 'k' || i FROM generate_series(1, :size) i, generate_series(1, 3);
ANALYZE t;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u USING (a) WHERE t.b IN (SELECT b FROM t);
  END LOOP;
END $$;
\timing on
CALL plan(12);
\timing off
