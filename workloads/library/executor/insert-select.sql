-- Inserts the rows of one table into another that has no index.
\set size 12000
CREATE TABLE source AS SELECT i AS a, 'x' AS b FROM generate_series(1, :size) i;
CREATE TABLE t (LIKE source);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
