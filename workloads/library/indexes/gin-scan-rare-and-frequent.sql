-- Intersects a rare key with frequent ones in a GIN index, which skips through posting trees.
\set size 12000
CREATE TABLE t AS SELECT ARRAY[-1, -2 - i % 2, i % 1000] AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gin (a);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a @> ARRAY[-1, -2, k])) FROM generate_series(1, 150) k;
\timing off
