-- Takes the SHA-2 digests of byte strings.
\set size 400
CREATE TABLE t AS SELECT repeat('x', i * 7 % 1000)::bytea AS b FROM generate_series(1, :size) i;
\timing on
SELECT count(sha224(b)), count(sha256(b)), count(sha384(b)), count(sha512(b)) FROM t;
