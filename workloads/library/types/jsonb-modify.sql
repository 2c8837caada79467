-- Sets, inserts, deletes and merges fields of jsonb documents.
\set size 600
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'name', 'item ' || i, 'tags', ARRAY['a', 'b', 'c'], 'owner',
           jsonb_build_object('city', 'Oslo', 'zip', NULL)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(jsonb_set(j, '{owner,city}', '"Rome"')), count(jsonb_insert(j, '{tags,1}', '"x"')),
       count(j || '{"new": 1}'), count((j -> 'tags') || '["d"]'), count(j - 'name'),
       count(j - ARRAY['id', 'tags']), count((j -> 'tags') - 0), count(j #- '{tags,0}'),
       count(jsonb_strip_nulls(j))
FROM t;
