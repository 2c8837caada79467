-- Builds a GiST index on points, which can be sorted for it.
\set size 5000
CREATE TABLE t AS
SELECT point(hashint4(i) % 1000, hashint4(-i) % 1000) AS a FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING gist (a);
\timing off
DROP INDEX t_a;
