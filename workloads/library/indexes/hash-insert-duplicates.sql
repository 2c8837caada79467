-- Inserts a few keys many times into a hash index, which chains overflow pages.
\set size 5000
CREATE TABLE source AS SELECT i % 5 AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a int);
CREATE INDEX ON t USING hash (a);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
