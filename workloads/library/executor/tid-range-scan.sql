-- Reads ranges of tuple identifiers.
-- requires: 14
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE ctid > format('(0,%s)', i)::tid AND ctid <= '(99999,0)'))
FROM generate_series(1, 12) i;
\timing off
