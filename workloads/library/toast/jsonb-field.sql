-- Reads small fields of large, compressed jsonb documents.
\set size 500
CREATE TABLE t AS
SELECT jsonb_object_agg('key' || i, 'some value ' || i) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j -> 'key1'), count(j ->> 'key2'), count(j ? 'key3') FROM t, generate_series(1, 100) i;
