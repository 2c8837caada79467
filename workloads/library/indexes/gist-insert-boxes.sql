-- Inserts boxes in random order into a GiST index.
\set size 2500
CREATE TABLE source AS
SELECT box(p, p + point(i % 30, 9)) AS a
FROM generate_series(1, :size) i, point(hashint4(i) % 1000, hashint4(-i) % 1000) p;
CREATE TABLE t (a box);
CREATE INDEX ON t USING gist (a);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
