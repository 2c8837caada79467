-- Makes text search vectors and headlines from JSON documents.
\set size 200
CREATE TABLE t AS
SELECT j, j::jsonb AS b
FROM generate_series(1, :size) i,
     json_build_object('id', i, 'title', 'red fox ' || i, 'tags', ARRAY['wild', 'animal']) j;
\timing on
SELECT count(to_tsvector('simple', j)), count(jsonb_to_tsvector('simple', b, '["all"]')),
       count(ts_headline('simple', b, 'fox')), count(ts_headline('simple', j, 'fox'))
FROM t;
