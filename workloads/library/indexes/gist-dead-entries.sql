-- Marks the entries of deleted rows dead in a GiST index, and reuses their space for new ones.
\set size 2000
CREATE TABLE source AS SELECT point(i % 50, i / 50) AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a point);
CREATE INDEX ON t USING gist (a);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
INSERT INTO t SELECT * FROM source;
DELETE FROM t;
\timing on
SELECT count(*) FROM t WHERE a >> point(-1, 0);
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
INSERT INTO t SELECT * FROM source;
DELETE FROM t;
