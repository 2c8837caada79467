-- Builds and rebuilds a partial B-tree on an expression concurrently, which validates it too.
\set size 8000
CREATE TABLE t AS SELECT hashint4(i) AS a, i AS b FROM generate_series(1, :size) i;
\timing on
CREATE INDEX CONCURRENTLY t_a ON t ((a / 2)) INCLUDE (b) WHERE b % 10 > 0;
REINDEX INDEX CONCURRENTLY t_a;
\timing off
DROP INDEX t_a;
