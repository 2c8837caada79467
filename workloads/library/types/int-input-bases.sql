-- Parses integers and numerics written in other bases, with underscores or with spaces.
-- requires: 17
\set size 4000
CREATE TABLE t AS
SELECT '0x' || to_hex(i * 7) AS h, '0o' || to_oct(i % 30000) AS o, '0b' || to_bin(i % 30000) AS b,
       ' +' || i % 30 || '_000 ' AS u
FROM generate_series(1, :size) i;
\timing on
SELECT count(h::int4), count(h::int8), count(h::numeric), count(o::int2), count(o::int4),
       count(o::int8), count(o::numeric), count(b::int2), count(b::int4), count(b::int8),
       count(b::numeric), count(u::int2), count(u::int4), count(u::int8), count(u::numeric)
FROM t;
