-- Parses formatted numbers with to_number.
\set size 8000
CREATE TABLE t AS
SELECT to_char(hashint4(i) / 1000.0, 'S9,999,999.99') AS a, to_char(-i, 'L9999999D9MI') AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(to_number(a, 'S9,999,999.99')), count(to_number(b, 'L9999999D9MI')) FROM t;
