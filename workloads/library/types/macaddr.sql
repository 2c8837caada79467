-- Parses, prints, masks and sorts MAC addresses.
\set size 1500
CREATE TABLE t AS
SELECT s, s::macaddr AS m, s::macaddr8 AS e
FROM generate_series(1, :size) i, concat(left(md5(i::text), 12)::macaddr) s;
\timing on
SELECT count(s::macaddr), count(s::macaddr8), count(m::text), count(e::text),
       count(trunc(m) | ~m & m), count(trunc(e) | ~e & e), count(m::macaddr8::macaddr),
       count(macaddr8_set7bit(e)), count(DISTINCT m), count(DISTINCT e)
FROM t;
