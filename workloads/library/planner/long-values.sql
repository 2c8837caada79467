-- Parses, rewrites and plans an insert of many rows of constants.
\set size 1000
CREATE TABLE t (a int8, b varchar(20), c numeric, d int DEFAULT 0);
SELECT string_agg(format('(%s, ''x'', 1.5, DEFAULT)', i), ', ') AS list
FROM generate_series(1, :size) i \gset
\timing on
EXPLAIN (COSTS OFF) INSERT INTO t VALUES :list;
\timing off
