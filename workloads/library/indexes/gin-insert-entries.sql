-- Inserts mostly new keys straight into the tree of a GIN index on two columns.
\set size 1500
CREATE TABLE source AS
SELECT ARRAY[md5(i::text)] AS a, CASE WHEN i % 10 > 0 THEN ARRAY[i % 100, i] END AS b
FROM generate_series(1, :size) i;
CREATE TABLE t (LIKE source);
CREATE INDEX ON t USING gin (a, b) WITH (fastupdate = off);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
