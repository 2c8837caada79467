-- Looks up every key of a jsonb object with many keys.
\set size 1000
CREATE TABLE t AS SELECT jsonb_object_agg('key' || i, i) AS j FROM generate_series(1, :size) i;
CREATE TABLE keys AS SELECT 'key' || i AS k FROM generate_series(1, :size) i;
\timing on
SELECT count(j -> k), count(j ? k), count(j ?| ARRAY['no', k]), count(j ?& ARRAY[k, 'key1'])
FROM (SELECT j || '{}' AS j FROM t OFFSET 0) v, keys, generate_series(1, 3) i;
