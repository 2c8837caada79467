-- Expands views that are defined on views, each with twenty columns.
\set size 25
SELECT string_agg(format('c%s int', i), ', ') AS columns FROM generate_series(1, 20) i \gset
CREATE TABLE v0 (:columns);
SELECT format('CREATE VIEW v%s AS SELECT * FROM v%s WHERE c1 <> %1$s', i, i - 1)
FROM generate_series(1, :size) i \gexec
SELECT 'SELECT c1 FROM v' || :size AS query \gset
\timing on
EXPLAIN (COSTS OFF) :query;
EXPLAIN (COSTS OFF) :query WHERE c2 = 1;
EXPLAIN (COSTS OFF) :query ORDER BY c3 FOR UPDATE;
\timing off
