-- Extracts fields, elements and paths from small jsonb documents.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'name', 'item ' || i, 'tags', ARRAY['a', 'b', 'c'], 'owner',
           jsonb_build_object('city', 'Oslo', 'active', true)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j -> 'id'), count(j ->> 'name'), count(j ->> 'id'), count(j -> 'tags' ->> 1),
       count(j #>> '{owner,city}'), count(j #> '{tags,-1}'), count(j -> 'absent')
FROM t, generate_series(1, 4) i;
