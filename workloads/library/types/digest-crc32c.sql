-- Takes the CRC-32C, which WAL also uses, of short and long byte strings.
-- requires: 18
\set size 300
CREATE TABLE t AS
SELECT repeat('x', i % 64)::bytea AS s, repeat('x', 1000 + i % 800)::bytea AS l
FROM generate_series(1, :size) i;
\timing on
SELECT count(crc32c(s)), count(crc32c(l)) FROM t, generate_series(1, 80) i;
