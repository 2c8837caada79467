-- Tests short and long strings for equality.
\set size 3000
CREATE TABLE t AS
SELECT md5(i::text) AS a, md5((i / 2 * 2)::text) AS b, repeat('x', 200) || i AS c,
       repeat('x', 200) || i + 1 AS d
FROM generate_series(1, :size) i;
\timing on
SELECT count(a = b), count(a <> b), count(c = d), count(a = c), count(a = 'abc'), count(c <> d)
FROM t, generate_series(1, 8) i;
