-- Turns a JSON document with nested arrays into rows.
-- requires: 17
\set size 2500
CREATE TABLE t AS
  SELECT jsonb_agg(jsonb_build_object('id', i, 'name', 'n' || i, 'tags', ARRAY[i, -i])) AS doc
  FROM generate_series(1, :size) i;
\timing on
SELECT count(name), sum(id), sum(tag), max(place)
FROM t, JSON_TABLE(doc, '$[*]' COLUMNS (
  place FOR ORDINALITY, id int, name text, NESTED '$.tags[*]' COLUMNS (tag int PATH '$')));
\timing off
