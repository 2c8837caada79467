-- Writes CSV fields that need no quotes.
\set size 8000
CREATE TABLE t AS
SELECT i, 'name ' || i AS name, repeat(md5(i::text), 5) AS s, NULL::int AS n
FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null' (FORMAT csv, HEADER);
