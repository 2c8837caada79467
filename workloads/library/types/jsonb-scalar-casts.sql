-- Casts fields of jsonb to numbers and booleans.
\set size 2000
CREATE TABLE t AS
SELECT jsonb_build_object('n', i % 30000, 'ok', true) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count((j -> 'n')::int2), count((j -> 'n')::int), count((j -> 'n')::int8),
       count((j -> 'n')::numeric), count((j -> 'n')::float4), count((j -> 'n')::float8),
       count((j -> 'ok')::bool), count(jsonb_typeof(j -> 'n'))
FROM t, generate_series(1, 2) i;
