-- Rewrites writes to nested views, and a merge, into writes to their table.
-- requires: 15
\set size 20
CREATE TABLE t (a int PRIMARY KEY, b int DEFAULT 0, list int[]);
CREATE VIEW inner_view WITH (security_barrier) AS SELECT * FROM t WHERE a > 0;
CREATE VIEW v AS SELECT *, a + b AS total FROM inner_view WHERE b < 10 WITH CHECK OPTION;
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      INSERT INTO v (a) VALUES (1) ON CONFLICT (a) DO UPDATE SET b = excluded.b RETURNING total;
    EXPLAIN (COSTS OFF) INTO line
      UPDATE v SET (a, b) = (SELECT 1, v.a), list[1] = 0, list[2] = 0 WHERE total = 5;
    EXPLAIN (COSTS OFF) INTO line
      DELETE FROM v USING t WHERE t.b = v.a;
    EXPLAIN (COSTS OFF) INTO line
      MERGE INTO t USING v ON v.a = t.b
       WHEN MATCHED AND v.total > 0 THEN UPDATE SET b = 0 WHEN NOT MATCHED THEN INSERT VALUES (v.b);
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
