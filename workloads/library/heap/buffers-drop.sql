-- Truncates many small tables, whose buffers must be found and dropped.
\set size 15
SELECT format('CREATE TABLE t_%s (a int)', i) FROM generate_series(1, :size) i \gexec
SELECT string_agg('t_' || i, ', ') AS tables FROM generate_series(1, :size) i \gset
SELECT format('INSERT INTO t_%s VALUES (1)', i) FROM generate_series(1, :size) i \gexec
\timing on
TRUNCATE :tables;
\timing off
SELECT format('INSERT INTO t_%s VALUES (1)', i) FROM generate_series(1, :size) i \gexec
