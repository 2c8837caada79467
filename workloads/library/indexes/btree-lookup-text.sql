-- Looks up keys of two text columns in a B-tree, half of them absent.
\set size 3000
CREATE TABLE t AS
SELECT 'tenant-' || i % 5 AS a, md5(i::text) AS b FROM generate_series(1, 2 * :size) i;
CREATE TABLE probe AS SELECT * FROM t WHERE b < '8';
UPDATE probe SET b = b || 'x' WHERE b < '4';
CREATE INDEX ON t (a, b);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT count((SELECT 1 FROM t WHERE t.a = probe.a AND t.b = probe.b)) FROM probe;
\timing off
