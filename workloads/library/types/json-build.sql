-- Builds JSON objects and arrays from arguments and by aggregation.
\set size 2000
CREATE TABLE t AS
SELECT i, 'key' || i AS k, ARRAY['a', 'b', 'c', i::text] AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(json_build_object('id', i, 'name', k, 'ok', true)),
       count(json_build_array(i, k, NULL)), count(json_object(a)), count(json_object(a, a)),
       count(array_to_json(a)), length(json_object_agg(k, i)::text)
FROM t;
