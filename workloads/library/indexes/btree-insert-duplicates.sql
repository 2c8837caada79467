-- Inserts skewed duplicates and nulls into a B-tree, which merges them into posting lists.
\set size 6000
CREATE TABLE source AS
SELECT nullif(CASE WHEN i % 4 > 0 THEN 1 ELSE hashint4(i) & 31 END, 0) AS a
FROM generate_series(1, :size) i;
CREATE TABLE t (a int);
CREATE INDEX ON t (a);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
