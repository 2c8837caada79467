-- Reads integers, text and names from indexes alone.
\set size 10000
CREATE TABLE t AS
  SELECT i AS a, 'k' || i AS b, ('n' || i)::name AS c FROM generate_series(1, :size) i;
CREATE INDEX ON t (a) INCLUDE (b, c);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(b) + count(c) FROM t WHERE a > i)) FROM generate_series(1, 5) i;
\timing off
