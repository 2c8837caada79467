-- Appends long keys within groups to a B-tree, which splits often and grows deep.
\set size 2500
CREATE TABLE source AS
SELECT i % 10 AS a, lpad(i::text, 300, 'x') AS b, i AS c FROM generate_series(1, :size) i;
CREATE TABLE t (LIKE source);
CREATE INDEX ON t (a, b) INCLUDE (c);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
