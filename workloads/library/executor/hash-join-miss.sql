-- Probes a hash table with keys that it does not hold.
\set size 20000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT -i AS a FROM generate_series(1, 1000) i;
VACUUM t, u;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT (SELECT count(*) + i FROM t JOIN u USING (a)) FROM generate_series(1, 4) i;
\timing off
