-- Extracts fields and elements from JSON kept as text.
\set size 600
CREATE TABLE t AS
SELECT json_build_object('id', i, 'name', 'item ' || i, 'tags', ARRAY['a', 'b', 'c'], 'owner',
           json_build_object('city', 'Oslo', 'zip', NULL)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j -> 'id'), count(j ->> 'name'), count(j -> 'tags' ->> -1),
       count(j #>> '{owner,city}'), count(j #> '{tags,1}'), count(json_typeof(j)),
       count(json_strip_nulls(j))
FROM t;
