-- Aggregates many values into one jsonb array and one object.
\set size 3000
CREATE TABLE t AS
SELECT i, md5(i::text) AS k, jsonb_build_object('id', i, 'ok', true) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT jsonb_array_length(jsonb_agg(i)), jsonb_array_length(jsonb_agg(j)),
       jsonb_typeof(jsonb_object_agg(k, i))
FROM t;
