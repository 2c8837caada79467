-- Starts and ends the cached plan of a primary key lookup.
\set size 1500
CREATE TABLE t (a int PRIMARY KEY, b int);
INSERT INTO t SELECT i, i FROM generate_series(1, 1000) i;
CREATE PROCEDURE look_up(n int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..n LOOP
    PERFORM b FROM t WHERE a = i % 1000;
  END LOOP;
END $$;
\timing on
CALL look_up(:size);
\timing off
