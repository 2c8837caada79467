-- Starts and ends the cached plan of an update of one row.
\set size 800
CREATE TABLE t (a int PRIMARY KEY, b int NOT NULL CHECK (b >= 0)) WITH (fillfactor = 45);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
SET enable_seqscan = off;
CREATE PROCEDURE touch(n int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..n LOOP
    UPDATE t SET b = b + 1 WHERE a = i;
  END LOOP;
END $$;
\timing on
CALL touch(:size);
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
