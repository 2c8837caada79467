-- Measures tables on disk, and prints and parses sizes.
\set size 150
CREATE TABLE t (a int PRIMARY KEY, b text);
\timing on
SELECT count(pg_relation_size('t')), count(pg_total_relation_size('t')),
       count(pg_relation_filepath('t')), count(pg_size_bytes(pg_size_pretty(i * 7919000::int8))),
       count(pg_size_pretty(i * 1e9)), count(pg_column_size(i::text))
FROM generate_series(1, :size) i;
