-- Inserts ascending integers into a primary key, always on its rightmost page.
\set size 8000
CREATE TABLE source AS SELECT i::bigint AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a bigint PRIMARY KEY);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
