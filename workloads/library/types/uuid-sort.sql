-- Sorts, compares and hashes UUIDs.
\set size 8000
CREATE TABLE t AS
SELECT md5(i::text)::uuid AS u, md5((-i)::text)::uuid AS v
FROM generate_series(1, :size) i;
\timing on
SELECT count(DISTINCT u), count(u = v), count(u < v), count(u >= v), count(uuid_hash(u)) FROM t;
