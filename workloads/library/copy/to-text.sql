-- Writes narrow rows in the text format.
\set size 15000
CREATE TABLE t AS
SELECT i, hashint4(i)::int8 AS l, md5(i::text) AS s, NULL::int AS n
FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null';
COPY t (i) TO '/dev/null';
