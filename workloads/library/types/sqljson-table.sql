-- Turns nested jsonb arrays into rows with JSON_TABLE.
-- requires: 17
\set size 600
CREATE TABLE t AS
SELECT jsonb_agg(jsonb_build_object('id', i, 'name', 'item ' || i, 'tags', ARRAY['a', 'b', 'c'],
           'sizes', ARRAY[1, 2])) AS j
FROM generate_series(1, :size) i;
\timing on
SELECT count(*), sum(id), count(tag), sum(width)
FROM t, JSON_TABLE(j, '$[*]' COLUMNS (
    n FOR ORDINALITY, id int, name text, sold bool EXISTS,
    NESTED '$.tags[*]' COLUMNS (tag text PATH '$'),
    NESTED '$.sizes[*]' COLUMNS (width int PATH '$')));
