-- Expands jsonb objects and arrays into rows.
\set size 1000
CREATE TABLE t AS
SELECT jsonb_object_agg('key' || i, i) AS o, jsonb_agg('value ' || i) AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(*)
FROM (SELECT jsonb_each(o), jsonb_each_text(o), jsonb_object_keys(o) FROM t,
         generate_series(1, 6) i) s;
SELECT count(*)
FROM (SELECT jsonb_array_elements(a), jsonb_array_elements_text(a) FROM t,
         generate_series(1, 6) i) s;
