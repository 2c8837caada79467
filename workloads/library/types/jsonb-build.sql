-- Builds jsonb objects and arrays from arguments.
\set size 2000
CREATE TABLE t AS
SELECT i, 'key' || i AS k, ARRAY['a', 'b', 'c', i::text] AS a, jsonb '{"x": [1, 2, 3]}' AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(jsonb_build_object('id', i, 'name', k, 'inner', j)),
       count(jsonb_build_array(i, k, NULL)), count(jsonb_object(a)), count(jsonb_object(a, a))
FROM t;
