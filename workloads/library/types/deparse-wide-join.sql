-- Prints a view that joins many tables, whose columns' names must be made unique.
\set size 15
SELECT format('CREATE TABLE t (id int, %s)', string_agg('c' || i || ' int', ', '))
FROM generate_series(1, 20) i \gexec
SELECT 'CREATE VIEW v AS SELECT id FROM t ' || string_agg('JOIN t t' || i || ' USING (id)', ' ')
FROM generate_series(1, least(:size, 120)) i \gexec
\timing on
SELECT count(pg_get_viewdef('v'::regclass, i = 1)) FROM generate_series(1, 2) i;
