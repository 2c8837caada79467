-- Inserts UUIDs in random order into a unique B-tree.
\set size 6000
CREATE TABLE source AS SELECT md5(i::text)::uuid AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a uuid PRIMARY KEY);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
