-- Truncates many tables that have an index.
\set size 15
SELECT format('CREATE TABLE t%s (a int PRIMARY KEY)', i) FROM generate_series(1, :size) i \gexec
SELECT 'TRUNCATE ' || string_agg('t' || i, ', ') AS truncating
FROM generate_series(1, :size) i \gset
\timing on
:truncating;
