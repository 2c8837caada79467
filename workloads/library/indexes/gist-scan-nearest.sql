-- Finds nearest neighbours in GiST indexes, by exact distances and by rechecked ones.
\set size 5000
CREATE TABLE t AS
SELECT p AS a, CASE WHEN i % 5 = 0 THEN circle(p, 5) END AS c
FROM generate_series(1, :size) i, point(hashint4(i) % 1000, hashint4(-i) % 1000) p;
CREATE INDEX ON t USING gist (a);
CREATE INDEX ON t USING gist (c) WHERE c IS NOT NULL;
CREATE TABLE probe AS SELECT a AS k FROM t LIMIT 80;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT count((SELECT a FROM t ORDER BY a <-> k OFFSET 20 LIMIT 1)),
       count((SELECT c FROM t WHERE c IS NOT NULL ORDER BY c <-> k OFFSET 5 LIMIT 1))
FROM probe;
\timing off
