-- Slices, searches, changes and compares byte strings.
\set size 4000
CREATE TABLE t AS
SELECT sha256(int4send(i)) AS a, sha256(int4send(-i)) AS b, i % 30 + 1 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(a || b), count(substr(a, n, 4)), count(position('\x0102' IN a)),
       count(overlay(a PLACING '\x00' FROM n)), count(get_byte(a, n)), count(set_byte(a, n, 0)),
       count(get_bit(a, n)), count(set_bit(a, n, 1)), count(btrim(a, '\x0001')), count(a = b),
       count(a <> b), count(a < b), count(a <= b), count(a > b), count(a >= b), count(a LIKE '%ab%')
FROM t, generate_series(1, 2) i;
