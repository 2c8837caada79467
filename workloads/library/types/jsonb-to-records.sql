-- Fills records from jsonb.
\set size 600
CREATE TYPE place AS (city text, zip int);
CREATE TYPE item AS (id int, name text, tags text[], place place);
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'name', 'n' || i, 'tags', ARRAY['a', 'b'], 'place',
           ('Oslo', i)::place) AS j
FROM generate_series(1, :size) i;
CREATE TABLE list AS SELECT jsonb_agg(j) AS a FROM t;
\timing on
SELECT count(jsonb_populate_record(NULL::item, j)) FROM t;
SELECT count(*) FROM list, jsonb_populate_recordset(NULL::item, a);
SELECT count(*) FROM t, jsonb_to_record(j) AS r (id int, name text, tags jsonb);
