-- Plans scans by tuple identifier, samples, row locks and set-returning functions.
-- requires: 14
\set size 20
CREATE TABLE t (a int, b int);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t WHERE ctid = '(0,1)' OR ctid = ANY ('{"(0,2)"}') AND a > 0;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t u ON u.ctid = t.ctid WHERE t.ctid > '(1,0)' AND t.ctid < '(2,0)';
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t TABLESAMPLE system (10) JOIN (SELECT * FROM t LIMIT 5) u USING (a)
       FOR SHARE OF t;
    EXPLAIN (COSTS OFF) INTO line
      SELECT generate_series(1, generate_series(1, a)), b + random() FROM t ORDER BY b LIMIT 5;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
