-- Combines, searches and compares long multiranges.
-- requires: 14
\set size 100
CREATE TABLE t (a int4multirange, b int4multirange);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER b SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, b
FROM generate_series(1, 30) i,
     (SELECT range_agg(int4range(j * 9, j * 9 + 5)) AS a,
             range_agg(int4range(j * 9 + 3, j * 9 + 7)) AS b
      FROM generate_series(1, :size) j) v;
CREATE TABLE probe AS SELECT int4range(i * 40, i * 40 + 2) AS r, i FROM generate_series(1, 10) i;
\timing on
SELECT count(a + b), count(a * b), count(a - b), count(a && b), count(a @> a), count(a <@ b),
       count(a = a), count(a < b), count(a << b), count(a &< b), count(a &> b), count(a -|- b),
       count(hash_multirange(a)), count(range_merge(a)), count(lower(a)), count(upper(a))
FROM t;
SELECT count(a @> i), count(a @> r), count(a && r), count(r @> a), count(r << a), count(r >> a),
       count(r &< a), count(r &> a), count(a &< r), count(a &> r), count(r -|- a)
FROM t, probe;
