-- Compares and sorts composite values.
\set size 2000
CREATE TYPE item AS (kind int, name text, id int);
CREATE TABLE t AS
SELECT (i % 3, 'name', hashint4(i))::item AS a, (i % 3, 'name', i)::item AS b
FROM generate_series(1, :size) i;
\timing on
SELECT count(a = b), count(a <> b), count(a < b), count(a >= b), count(a *= b), count(a *< b),
       count(DISTINCT a)
FROM t;
