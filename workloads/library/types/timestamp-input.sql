-- Parses ISO timestamps.
\set size 3000
CREATE TABLE t AS
SELECT (timestamp '2020-01-01' + i * interval '7919.123 s')::text AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::timestamp), count(s::timestamp(0)) FROM t, generate_series(1, 2) i;
