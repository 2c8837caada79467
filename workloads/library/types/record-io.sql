-- Prints and parses composite values with fields that need quoting.
\set size 2000
CREATE TYPE item AS (id int, name text, note text, tags text[], missing int);
CREATE TABLE t AS
SELECT r, r::text AS s
FROM (SELECT (i, 'name ' || i, 'a "quoted" \ note', '{a,b}', NULL)::item AS r
         FROM generate_series(1, :size) i) v;
\timing on
SELECT count(r::text), count(s::item) FROM t, generate_series(1, 2) i;
