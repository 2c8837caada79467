-- Tests ranges for overlap, containment and position.
\set size 2000
CREATE TABLE t AS
SELECT int4range(i, i + i % 50) AS a, int4range(i + i % 7 - 3, nullif(i + 20, 100)) AS b, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(a && b), count(a @> b), count(a <@ b), count(a @> i + 5), count(a << b), count(a >> b),
       count(a &< b), count(a &> b), count(a -|- b), count(a = b), count(a <> b), count(lower(a)),
       count(upper(b)), count(isempty(a)), count(lower_inc(a)), count(upper_inf(b))
FROM t, generate_series(1, 3) j;
