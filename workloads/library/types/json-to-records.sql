-- Fills records from JSON kept as text.
\set size 400
CREATE TYPE place AS (city text, zip int);
CREATE TYPE item AS (id int, name text, tags text[], place place);
CREATE TABLE t AS
SELECT json_build_object('id', i, 'name', 'n' || i, 'tags', ARRAY['a', 'b'], 'place',
           ('Oslo', i)::place) AS j
FROM generate_series(1, :size) i;
CREATE TABLE list AS SELECT json_agg(j) AS a FROM t;
\timing on
SELECT count(json_populate_record(NULL::item, j)) FROM t;
SELECT count(*) FROM list, json_populate_recordset(NULL::item, a);
SELECT count(*) FROM list, json_to_recordset(a) AS r (id int, name text);
