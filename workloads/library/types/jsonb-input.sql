-- Parses small documents into jsonb.
\set size 1500
CREATE TABLE t AS
SELECT json_build_object('id', i, 'name', 'item ' || i, 'price', i * 1.25, 'tags', ARRAY['a', 'b'],
           'owner', json_build_object('active', true, 'note', NULL))::text AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::jsonb) FROM t;
