-- Sorts, compares and hashes jsonb documents.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_build_object('a', 'same', 'b', i % 5, 'c', ARRAY[hashint4(i)]) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(DISTINCT j), count(j = '{}'), count(j > '{"a": "z"}'), count(jsonb_hash(j)),
       count(jsonb_hash_extended(j, 1))
FROM t;
