-- Draws a small sample from a table with dead rows, as an ANALYZE of a large table does.
\set size 25000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
ALTER TABLE t ALTER a SET STATISTICS 2;
DELETE FROM t WHERE a % 20 = 0;
\timing on
ANALYZE t, t, t, t;
\timing off
