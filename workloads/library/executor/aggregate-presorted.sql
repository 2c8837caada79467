-- Feeds DISTINCT and ORDER BY aggregates from an index that is already in their order.
\set size 15000
CREATE TABLE t AS
  SELECT (i / 3)::float8 AS a, (i / 2)::float8 AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
VACUUM t;
SET enable_seqscan = off;
\timing on
SELECT count(DISTINCT a), regr_count(DISTINCT a, b), cardinality(array_agg(b ORDER BY a, b)) FROM t;
\timing off
