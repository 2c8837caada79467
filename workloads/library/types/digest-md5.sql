-- Takes the MD5 digest of short and long strings.
\set size 2000
CREATE TABLE t AS
SELECT i::text AS s, repeat('x', i % 1000)::bytea AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(md5(s)), count(md5(b)) FROM t;
