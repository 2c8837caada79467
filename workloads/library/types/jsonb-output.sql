-- Prints small jsonb documents.
\set size 2000
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'name', 'item ' || i, 'price', i * 1.25, 'tags', ARRAY['a', 'b'],
           'owner', jsonb_build_object('active', true, 'note', NULL)) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(j::text), count(jsonb_pretty(j)) FROM t;
