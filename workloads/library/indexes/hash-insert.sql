-- Inserts distinct keys into a hash index, which splits its buckets as it grows.
\set size 6000
CREATE TABLE source AS SELECT i::bigint AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a bigint);
CREATE INDEX ON t USING hash (a);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
