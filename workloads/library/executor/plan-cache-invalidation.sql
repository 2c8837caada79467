-- Analyzes and plans a prepared statement again after its plan is discarded.
\set size 100
CREATE TABLE t (a int PRIMARY KEY, b int);
PREPARE query (int) AS SELECT sum(u.b) FROM t JOIN t u ON u.a = t.b WHERE t.a = $1;
CREATE PROCEDURE run(n int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..n LOOP
    DISCARD PLANS;
    EXECUTE 'EXECUTE query(1)';
  END LOOP;
END $$;
\timing on
CALL run(:size);
\timing off
