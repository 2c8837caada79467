-- Builds bitmaps from an array of keys, for an index that takes one key at a time.
\set size 1500
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING hash (a);
CREATE TABLE keys AS SELECT array_agg(i) AS list
  FROM generate_series(1, :size) i, generate_series(1, 3) GROUP BY i % 10;
SET enable_seqscan = off;
SET enable_indexscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a = ANY (list))) FROM keys;
\timing off
