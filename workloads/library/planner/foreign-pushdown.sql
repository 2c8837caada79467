-- Plans joins, aggregates, sorts and updates that a foreign server could do, without connecting.
\set size 40
CREATE EXTENSION postgres_fdw;
CREATE SERVER unused FOREIGN DATA WRAPPER postgres_fdw;
CREATE USER MAPPING FOR CURRENT_USER SERVER unused;
CREATE FOREIGN TABLE t (a int, b int) SERVER unused;
CREATE TABLE u (a int PRIMARY KEY);
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT t.b, count(*) FROM t JOIN t x USING (a) GROUP BY t.b ORDER BY t.b LIMIT 5;
    EXPLAIN (COSTS OFF) INTO line
      SELECT * FROM t JOIN t x USING (a) JOIN u USING (a) WHERE t.b > 0 FOR UPDATE;
    EXPLAIN (COSTS OFF) INTO line
      UPDATE t SET b = b + 1 WHERE a = 1 RETURNING b;
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
