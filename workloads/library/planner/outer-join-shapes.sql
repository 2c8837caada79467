-- Plans full, right and nested outer joins, some of which reduce to inner and anti joins.
\set size 6
CREATE TABLE t (a int NOT NULL, b int, c int);
CREATE INDEX ON t (a);
CREATE INDEX ON t (b);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t FULL JOIN t u USING (a) FULL JOIN t v USING (a) ORDER BY a;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t FULL JOIN t u ON u.a = t.b RIGHT JOIN t v ON v.a = u.b
       WHERE (t.c > 0 OR t.b IN (1, 2)) AND (v.c = 1) IS TRUE;
    EXPLAIN (COSTS OFF) INTO line
      SELECT t.a FROM t LEFT JOIN t u ON u.b = t.a LEFT JOIN t v ON v.c > t.c
       WHERE u.b IS NULL AND v.a IS NULL;
    EXPLAIN (COSTS OFF) INTO line
      SELECT t.a FROM t LEFT JOIN t u ON (u.b = t.a OR u.b IN (t.b, t.c)) AND (u.c > t.c) IS TRUE
       WHERE u.b IS NULL;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t LEFT JOIN (t u LEFT JOIN t v ON v.a = u.b AND v.c = 1) ON u.a = t.b
       WHERE t.b = 5;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM (SELECT * FROM t WHERE a = 1) t FULL JOIN t u USING (a) WHERE a = 1;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t LEFT JOIN (t u JOIN t v ON false) ON u.a = t.a CROSS JOIN t w
       WHERE t.a IS NOT NULL AND (t.a IS NULL OR w.a IS NULL OR w.b > 0);
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
