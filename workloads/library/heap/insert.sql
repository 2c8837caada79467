-- Inserts narrow rows into a table without indexes.
\set size 15000
CREATE TABLE source AS SELECT i AS a, i AS b FROM generate_series(1, :size) i;
CREATE TABLE t (LIKE source);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
