-- Calls an SQL function with a standard body of several statements that write.
-- requires: 14
\set size 500
CREATE TABLE t (a int PRIMARY KEY, b int);
CREATE FUNCTION put(x int) RETURNS int LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO t VALUES (x, 0);
  UPDATE t SET b = 1 WHERE a = x RETURNING b;
END;
SET enable_seqscan = off;
\timing on
SELECT sum(put(i)) FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
