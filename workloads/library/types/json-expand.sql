-- Expands JSON objects and arrays kept as text into rows.
\set size 800
CREATE TABLE t AS
SELECT json_object_agg('key' || i, i) AS o, json_agg('value ' || i) AS a
FROM generate_series(1, :size) i;
\timing on
SELECT count(*)
FROM (SELECT json_each(o), json_each_text(o), json_object_keys(o) FROM t,
         generate_series(1, 4) i) s;
SELECT count(*)
FROM (SELECT json_array_elements(a), json_array_elements_text(a), json_array_length(a) FROM t,
         generate_series(1, 4) i) s;
