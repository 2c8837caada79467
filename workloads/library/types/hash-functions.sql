-- Hashes each scalar type, plainly as joins do and with a seed as partitions do.
\set size 2000
CREATE TABLE t AS
SELECT i, i::int8 AS l, (i % 999)::int2 AS s, i / 7::float8 AS f, i * 1.25 AS n,
       i * interval '1 s' AS v, time '0:00' + i * interval '1 s' AS c, md5(i::text)::uuid AS u,
       i::text::char(8) AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(hashint2(s) # hashint4(i) # hashint8(l) # hashfloat8(f) # hash_numeric(n)),
       count(interval_hash(v) # time_hash(c) # uuid_hash(u) # hashbpchar(b)),
       count(hashint4extended(i, 1) # hashint8extended(l, 1) # hashfloat8extended(f, 1)),
       count(hash_numeric_extended(n, 1) # interval_hash_extended(v, 1) # time_hash_extended(c, 1)),
       count(uuid_hash_extended(u, 1) # hashbpcharextended(b, 1))
FROM t, generate_series(1, 6) j;
