-- Writes the common types in the binary format.
\set size 10000
CREATE TABLE t AS
SELECT i, i::int8 AS l, i / 7::float8 AS f, i * 1.25 AS n, md5(i::text) AS s, true AS b,
       to_timestamp(i) AS z, md5(i::text)::uuid AS u
FROM generate_series(1, :size) i;
\timing on
COPY t TO '/dev/null' (FORMAT binary);
