-- Restores the statistics of a table and a column, as a dump or an upgrade does.
-- requires: 18
\set size 100
CREATE TABLE t (a int);
SELECT array_agg(i) AS common, array_agg(0.001) AS shares, array_agg(1000 + i) AS bounds
FROM generate_series(1, 100) i \gset
\timing on
SELECT bool_and(pg_restore_relation_stats(
         'schemaname', current_schema::text, 'relname', 't', 'relpages', i, 'reltuples', i::real)),
       bool_and(pg_restore_attribute_stats(
         'schemaname', current_schema::text, 'relname', 't', 'attname', 'a', 'inherited', false,
         'null_frac', 0::real, 'avg_width', 4, 'n_distinct', i::real, 'correlation', 1::real,
         'most_common_vals', :'common'::text, 'most_common_freqs', :'shares'::real[],
         'histogram_bounds', :'bounds'::text))
FROM generate_series(1, :size) i;
\timing off
VACUUM pg_statistic;
