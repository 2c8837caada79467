-- Sorts and hashes ranges.
\set size 5000
CREATE TABLE t AS
SELECT int4range(hashint4(i) % 10000, 10000 + i % 7) AS r
FROM generate_series(1, :size) i;
\timing on
SELECT count(DISTINCT r), count(hash_range(r)), count(hash_range_extended(r, 1)) FROM t;
