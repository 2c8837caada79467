-- Sets up partition routing for one row at a time, with ON CONFLICT and RETURNING.
\set size 400
CREATE TABLE t (a int PRIMARY KEY, b int) PARTITION BY RANGE (a);
CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (10);
CREATE TABLE high (b int, a int NOT NULL);
ALTER TABLE t ATTACH PARTITION high DEFAULT;
CREATE PROCEDURE fill(n int) LANGUAGE plpgsql AS $$
DECLARE
  total int;
BEGIN
  FOR i IN 1..n LOOP
    INSERT INTO t VALUES (i / 2, 1)
      ON CONFLICT (a) DO UPDATE SET b = t.b + 1 WHERE t.b > 0 RETURNING b INTO total;
  END LOOP;
END $$;
\timing on
CALL fill(:size);
\timing off
TRUNCATE t;
