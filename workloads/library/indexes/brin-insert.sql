-- Inserts ascending values into a summarized range of a BRIN index, each of which widens it.
\set size 4000
CREATE TABLE t (a int, b text);
CREATE INDEX ON t USING brin (a, b) WITH (pages_per_range = 1024);
CREATE TABLE source AS SELECT i AS a, repeat('x', i % 40) AS b FROM generate_series(1, :size) i;
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
