-- Searches a B-tree for long lists of keys, one dense and one sparse.
\set size 4000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, 5 * :size) i;
CREATE INDEX ON t (a);
CREATE TABLE lists AS
SELECT array_agg(abs(hashint4(i) % (5 * :size))) AS list FROM generate_series(1, :size) i
UNION ALL SELECT array_agg(i * 500) FROM generate_series(1, :size) i;
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a = ANY (list))) FROM lists, generate_series(1, 2);
\timing off
