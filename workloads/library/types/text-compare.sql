-- Orders pairs of strings with a long common prefix, in the C collation.
\set size 3000
CREATE TABLE t AS
SELECT 'https://example.org/item/' || hashint4(i) AS a,
       'https://example.org/item/' || hashint4(-i) AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a < b), count(a <= b), count(a > b), count(a >= b), count(a ~<~ b), count(a ~>=~ b),
       min(a), max(b)
FROM t, generate_series(1, 6) i;
