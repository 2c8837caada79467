-- Parses and stems English prose into text search vectors.
\set size 150
CREATE TABLE t AS
SELECT repeat('The runners were quickly crossing several narrow bridges before nightfall ', 3)
       || i AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(to_tsvector('english', s)) FROM t;
